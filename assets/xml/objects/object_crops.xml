<Root>
    <File Name="object_crops" Segment="6">
        <Texture Name="gCropsTLUT" Format="rgba16" Width="4" Height="8" Offset="0x0"/>
        <Texture Name="gSunflowerTex" Format="ci8" Width="32" Height="48" TlutOffset="0x0" Offset="0x40"/>
        <Texture Name="gPumpkinTex" Format="ci8" Width="32" Height="24" TlutOffset="0x0" Offset="0x640"/>
        <Texture Name="gCarrotsTex" Format="ci8" Width="32" Height="24" TlutOffset="0x0" Offset="0x940"/>
    </File>
</Root>
