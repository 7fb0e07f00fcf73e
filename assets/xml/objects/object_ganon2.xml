<Root>
    <File Name="object_ganon2" Segment="6">
        <Texture Name="gGanonHairFringeTLUT" Format="rgba16" Width="4" Height="4" Offset="0x0"/>
        <Texture Name="gGanonHairFringeTex" Format="ci8" Width="32" Height="16" TlutOffset="0x0" Offset="0x20"/>
    </File>
</Root>
