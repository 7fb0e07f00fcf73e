<Root>
    <File Name="object_ahg" Segment="6">
        <Texture Name="gHylianMan1TLUT" Format="rgba16" Width="4" Height="4" Offset="0x4"/>
        <Texture Name="gHylianMan1BeardedEyeOpenTex" Format="ci8" Width="32" Height="32" TlutOffset="0x4" Offset="0x24"/>
        <Texture Name="gHylianMan1ShirtTex" Format="i8" Width="40" Height="20" Offset="0x424"/>
    </File>
</Root>
