<Root>
    <File Name="object_yard" Segment="6">
        <Texture Name="gSheepTex" Format="ia4" Width="32" Height="32" Offset="0x0"/>
        <Texture Name="gHenTex" Format="rgba16" Width="24" Height="24" Offset="0x200"/>
        <Texture Name="gChurnTex" Format="ia16" Width="32" Height="32" Offset="0x680"/>
        <Blob Name="gBeeFlightBlob" Size="0xC" Offset="0xE80"/>
        <Texture Name="gBeeTex" Format="rgba16" Width="16" Height="16" Offset="0xE90"/>
    </File>
</Root>
