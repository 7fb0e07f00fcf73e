<Root>
    <File Name="weather_static">
        <Texture Name="gSunTex" Format="rgba32" Width="32" Height="32" Offset="0x0"/>
        <Texture Name="gMoonTex" Format="i4" Width="32" Height="32" Offset="0x1000"/>
        <Texture Name="gCloudTex" Format="ia8" Width="32" Height="32" Offset="0x1200"/>
        <Texture Name="gSparkleTex" Format="i8" Width="32" Height="32" Offset="0x1600"/>
        <Texture Name="gShadowTex" Format="i8" Width="32" Height="8" Offset="0x1A00"/>
    </File>
</Root>
