#include "catalog/game.hpp"
