# Copy this file to assets/recipes.yml, then run `n64asset rom demo`.
version: 1
rules:
  # Evening falls on the farm. The title is not matched, and I and IA textures are left alone.
  - match: ["objects/*", "scenes/*", "textures/skyboxes/*", gSunTex]
    grade: dusk.png

  # Row 0 of slime.png holds the slime's four blues. Row 1 is strawberry, 2 is honey and 3 is grape.
  - match: gSlimeTex
    recolor: slime.png
    row: 1
