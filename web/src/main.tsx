/** Loads the library, and then shows the page. */

import { render } from "preact";
import { init } from "riverrank";

import { App } from "./app";
import { messageOf } from "./errors";
import { keepGridsSteady } from "./parts/steady";
import "./styles/page.css";
import "./styles/grids.css";

const page = document.getElementById("page") ?? document.body;
const content = await init().then(
  () => <App />,
  (error: unknown) => <p class="loading error">riverrank cannot start: {messageOf(error)}</p>,
);
keepGridsSteady();
page.replaceChildren();
render(content, page);
