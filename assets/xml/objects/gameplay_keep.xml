<Root>
    <File Name="gameplay_keep" Segment="6">
        <Texture Name="gLinkHairTex" Format="rgba16" Width="32" Height="32" Offset="0x0"/>
        <Texture Name="gDekuStickTex" Format="i8" Width="8" Height="16" Offset="0x800"/>
    </File>
</Root>
