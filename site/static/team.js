// The front page of a team's own site.
import { call } from "./engine.js";
import { followFragment } from "./fragment.js";
import { Routing } from "./routing.js";

followFragment(new Routing(document.getElementById("demo"), (state, opened) => call("team.render", state, opened)));
