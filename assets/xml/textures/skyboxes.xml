<Root>
    <File Name="sky_pal_static">
        <Texture Name="gDaySkyTLUT" Format="rgba16" Width="4" Height="32" Offset="0x0"/>
        <Texture Name="gDuskSkyTLUT" Format="rgba16" Width="4" Height="32" Offset="0x100"/>
    </File>
    <File Name="sky_static">
        <Texture Name="gDaySkyTex" Format="ci8" Width="128" Height="128" ExternalTlut="sky_pal_static" ExternalTlutOffset="0x0" SplitTlut="false" Offset="0x0"/>
        <Texture Name="gDuskSkyTex" Format="ci8" Width="128" Height="128" ExternalTlut="sky_pal_static" ExternalTlutOffset="0x100" SplitTlut="true" Offset="0x4000"/>
    </File>
</Root>
