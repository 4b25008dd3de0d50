// Applies the player's preferences, such as large print, on every page but a table.
import { bindPreferences } from "../common/preferences.js";

bindPreferences();
