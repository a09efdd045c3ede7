// A level of the visitor's own, dropped on the page or chosen with a button.
import { byId, messageOf, notify } from "../dom.js";
import { readModel } from "./model.js";

/** @param {import("./game.js").Game} game */
export function offerLevels(game) {
  const chooser = /** @type {HTMLInputElement} */ (byId("files"));

  async function open(/** @type {File[]} */ files) {
    try {
      const { name, scene, missing } = await readModel(files);
      game.setLevel(scene);
      byId("garden").hidden = false;
      notify(`You are in ${name}.`, missing.length > 0 ? ` It came without ${missing.join(", ")}.` : "");
    } catch (error) {
      notify(messageOf(error));
    }
  }

  byId("open").onclick = () => chooser.click();
  byId("garden").onclick = () => {
    game.setLevel(null);
    byId("garden").hidden = true;
    notify();
  };
  chooser.onchange = () => {
    if (chooser.files?.length) {
      open([...chooser.files]);
    }
    chooser.value = "";
  };
  addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  // Caught on the way down, or the editor would paste the file.
  addEventListener("drop", (event) => {
    if (event.dataTransfer?.files.length) {
      event.preventDefault();
      event.stopPropagation();
      open([...event.dataTransfer.files]);
    }
  }, { capture: true });
}
