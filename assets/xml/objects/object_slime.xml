<Root>
    <File Name="object_slime" Segment="6">
        <Texture Name="gSlimeTLUT" Format="rgba16" Width="4" Height="4" Offset="0x0"/>
        <Texture Name="gSlimeTex" Format="ci4" Width="32" Height="32" TlutOffset="0x0" Offset="0x20"/>
    </File>
</Root>
