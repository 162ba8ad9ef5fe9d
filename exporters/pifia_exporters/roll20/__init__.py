"""Roll20: table exports, the Mod script and the browser extension."""
