// The page sends the compiled program, whose `main` then takes over the messages.
import { initSync } from "./game.js";
onmessage = ({ data }) => initSync({ module: data });
