// The pictures of Clover Farm, in true colour. Those that the game stores as ci4 use at most 16 colours.
#pragma once

#include "canvas.hpp"

namespace demo::art {

inline constexpr Color clear{};
inline constexpr Color white = rgb(0xFFFFFF);
inline constexpr Color ink = rgb(0x382838);

inline constexpr Ramp milk{rgb(0x503C50), rgb(0xD8C8D0), rgb(0xFFF4E8), white};
inline constexpr Ramp cocoa{ink, rgb(0x503C50), rgb(0x684C58), rgb(0x886870)};
inline constexpr Ramp pink{rgb(0x884058), rgb(0xE88898), rgb(0xFFB0B8), rgb(0xFFD8D0)};
inline constexpr Ramp red{rgb(0x602030), rgb(0xA83840), rgb(0xD85048), rgb(0xF07860)};
inline constexpr Ramp orange{rgb(0x783820), rgb(0xD06020), rgb(0xF08828), rgb(0xFFB858)};
inline constexpr Ramp gold{rgb(0x885020), rgb(0xE8A028), rgb(0xFFD040), rgb(0xFFF090)};
inline constexpr Ramp leaf{rgb(0x285840), rgb(0x388850), rgb(0x58B050), rgb(0x98D868)};
inline constexpr Ramp wood{rgb(0x583028), rgb(0x986038), rgb(0xC08850), rgb(0xE8B878)};
inline constexpr Ramp water{rgb(0x204880), rgb(0x3890E0), rgb(0x60C8F8), rgb(0xB8F0FF)};
inline constexpr Ramp tin{rgb(0x404040), rgb(0x989898), rgb(0xD8D8D8), white};

// art_animals.cpp
Picture cow_nose();
Picture cow_eye();
Picture cow_hide();
Picture cow_head();
Picture cow_body();
Picture cow_legs();
Picture slime();
Picture sheep();
Picture hen();
Picture bee();

// art_farm.cpp
Picture grass();
Picture hills();
Picture fence();
Picture tree();
Picture barn();
Picture soil();
Picture sunflower();
Picture pumpkin();
Picture carrots();
Picture flowers();
Picture churn();

// art_scarecrow.cpp
Picture straw_hair();
Picture sack_face();
Picture straw_hat();
Picture plaid_shirt();
Picture stick();

// art_sky.cpp
Picture day_sky();
Picture dusk_sky();
Picture sun();
Picture moon();
Picture cloud();
Picture sparkle();
Picture shadow();

// art_interface.cpp
Picture font();
Picture title();
Picture shelf();
Picture card();

/// The letters of the font, from the left, and the cell of each.
inline constexpr std::string_view letters = "abceginrst123468";
inline constexpr int letter_width = 5;
inline constexpr int letter_height = 9;

} // namespace demo::art
