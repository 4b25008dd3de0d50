// Draws the cards that illustrate a page.
import { drawAll } from "../cards/cards.js";
import "../common/preferences.js";

drawAll();
