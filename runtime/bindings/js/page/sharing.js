// Opens the visitor's own work or a link's, and offers the ways to take it away.
import { byId, element, messageOf, notify, say } from "./dom.js";
import { download } from "./work/download.js";
import { LinkedWork, PREFIX, toFragment } from "./work/link.js";

/** @param {import("./edit/desk.js").Desk} desk @param {import("./work/saved.js").SavedWork} saved */
export async function offerWork(desk, saved) {
  /** @type {import("./edit/desk.js").Work} */
  let work = saved;

  async function openAddress() {
    const { hash } = location;
    const report = (/** @type {string} */ problem) => say("unsaved", problem);
    const opened = hash.startsWith(PREFIX) ? await LinkedWork.open(hash, report).catch(messageOf) : saved;
    if (hash !== location.hash) {
      return; // another address came while this one was unpacked
    } else if (typeof opened === "string") {
      work = saved;
      notify(opened);
    } else {
      work = opened;
      notify();
    }
    byId("shared").hidden = work === saved;
    byId("log").replaceChildren();
    desk.open(work);
  }

  function leaveLink() {
    history.pushState(null, "", location.href.split("#")[0]);
    return openAddress();
  }

  byId("leave").onclick = leaveLink;
  byId("keep").onclick = async () => {
    const names = new Map([...work.drafts].map(([name, draft]) => [name, saved.add(name, draft)]));
    const renamed = [...names].filter(([name, kept]) => name !== kept).map(([name, kept]) => `${name} is now ${kept}`);
    saved.pick(names.get(desk.mode()) ?? desk.mode());
    saved.sync();
    await leaveLink();
    notify(renamed.length > 0 ? `Kept beside your own: the shared ${renamed.join(", and ")}.` : "Kept with your own.");
  };
  byId("share").onclick = async () => {
    try {
      const value = location.href.split("#")[0] + (await toFragment(desk.mode(), work.drafts));
      const field = element("input", { value, readOnly: true, ariaLabel: "The link" });
      const isCopied = await navigator.clipboard?.writeText(value).then(() => true, () => false);
      notify(isCopied ? "This link is copied:" : "Copy this link:", field);
      field.select();
    } catch (error) {
      notify(messageOf(error));
    }
  };
  byId("download").onclick = () => {
    const command = `mooncam play --mod ${download(desk.files())} --mode ${desk.mode()}`;
    const advice = byId("fault").textContent ? "Mend its error, and play it with " : "Play it with ";
    notify(advice, element("code", {}, command));
  };
  addEventListener("hashchange", openAddress);
  addEventListener("storage", () => {
    saved.sync();
    desk.refresh();
  });
  await openAddress();
}
