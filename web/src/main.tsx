/** Loads the library, and then shows the page. */

import { render } from "preact";
import { init } from "riverrank";

import { App, toolInAddress } from "./app";
import { messageOf } from "./errors";
import { keepGridsSteady } from "./parts/steady";
import { TOOLS } from "./tools";
import { moduleOf } from "./work/modules";
import "./styles/page.css";
import "./styles/controls.css";
import "./styles/results.css";
import "./styles/grids.css";

const page = document.getElementById("page") ?? document.body;
// The tool's code comes while the library does. A failure is shown when the tool asks for it again.
TOOLS[toolInAddress()].load().catch(() => undefined);
const content = await moduleOf("light")
  .then(init)
  .then(
    () => <App />,
    (error: unknown) => <p class="loading error">riverrank cannot start: {messageOf(error)}</p>,
  );
keepGridsSteady();
page.replaceChildren();
render(content, page);
