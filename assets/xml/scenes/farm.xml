<Root>
    <File Name="farm_room_0" Segment="3">
        <Room Name="farm_room_0" Offset="0x0"/>
    </File>
    <File Name="farm_room_1" Segment="3">
        <Room Name="farm_room_1" Offset="0x0"/>
    </File>
    <File Name="farm_room_2" Segment="3">
        <Room Name="farm_room_2" Offset="0x0"/>
    </File>
    <File Name="farm_scene" Segment="2">
        <Scene Name="farm_scene" Offset="0x0"/>
    </File>
</Root>
