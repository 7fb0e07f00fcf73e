<Root>
    <File Name="title_static">
        <Texture Name="gFontTex" Format="i4" Width="96" Height="16" Offset="0x0"/>
        <Texture Name="gTitleTLUT" Format="rgba16" Width="4" Height="4" Offset="0x300"/>
        <Texture Name="gTitleTex" Format="ci4" Width="128" Height="32" TlutOffset="0x300" Offset="0x320"/>
        <Texture Name="gShelfTex" Format="rgba16" Width="32" Height="48" Offset="0xB20"/>
        <Texture Name="gCardTex" Format="rgba16" Width="32" Height="32" Offset="0x1720"/>
    </File>
</Root>
