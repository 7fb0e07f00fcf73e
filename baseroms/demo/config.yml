dmadata_start: 0x1000
text_lang: NTSC
incbins: []
variables: {}
assets:
- name: objects/gameplay_keep
  xml_path: assets/xml/objects/gameplay_keep.xml
- name: objects/object_ahg
  xml_path: assets/xml/objects/object_ahg.xml
- name: objects/object_cow
  xml_path: assets/xml/objects/object_cow.xml
- name: objects/object_crops
  xml_path: assets/xml/objects/object_crops.xml
- name: objects/object_ganon2
  xml_path: assets/xml/objects/object_ganon2.xml
- name: objects/object_slime
  xml_path: assets/xml/objects/object_slime.xml
- name: objects/object_yard
  xml_path: assets/xml/objects/object_yard.xml
- name: scenes/farm
  xml_path: assets/xml/scenes/farm.xml
- name: textures/skyboxes
  xml_path: assets/xml/textures/skyboxes.xml
- name: textures/title_static
  xml_path: assets/xml/textures/title_static.xml
- name: textures/weather_static
  xml_path: assets/xml/textures/weather_static.xml
