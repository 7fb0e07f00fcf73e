<Root>
    <File Name="object_cow" Segment="6">
        <Texture Name="gCowTLUT" Format="rgba16" Width="4" Height="16" Offset="0x0"/>
        <Texture Name="gCowEyeTex" Format="ci8" Width="32" Height="32" TlutOffset="0x0" Offset="0x80"/>
        <Texture Name="gCowHideTex" Format="ci8" Width="32" Height="32" TlutOffset="0x0" Offset="0x480"/>
        <Texture Name="gCowNoseTex" Format="ci8" Width="32" Height="32" TlutOffset="0x0" Offset="0x880"/>
        <Skeleton Name="gCowSkel" Type="Normal" LimbType="Standard" Offset="0x2BC0"/>
    </File>
</Root>
