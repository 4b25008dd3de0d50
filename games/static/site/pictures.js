// Draws the cards that illustrate a page.
import { drawAll } from "../table/cards.js";
import "../table/preferences.js";

drawAll();
