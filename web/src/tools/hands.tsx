/** Hand histories: choosing the files and the player. */

import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { PlayerTotals } from "riverrank";

import exampleText from "../../../data/sites/pokerstars.txt?raw";
import { placeError } from "../errors";
import { count, plural } from "../format";
import { droppedFiles, isWanted } from "../parts/dropped-files";
import { FileButton, Messages, TextField } from "../parts/field";
import { Results } from "../parts/results";
import type { NamedFile } from "../work/hands";
import { useFiles } from "../work/use-files";
import { useJob } from "../work/use-job";
import { EncodingChoice } from "./hands-encoding";
import { HandList } from "./hands-list";
import { Totals } from "./hands-totals";

const EXAMPLE: NamedFile[] = [{ name: "example.txt", file: new Blob([exampleText]) }];

export function HandsTool() {
  const own = useFiles();
  const files = own.files.length > 0 ? own.files : EXAMPLE;
  const [name, setName] = useState("");
  const [allPlayers, setAllPlayers] = useState(false);
  const player = name || undefined;
  const input = { files, player, allPlayers: allPlayers && !player };
  const job = useJob("session", input, Object.values(input));
  const errors = placeError(job.error, ["player"]);

  function add(chosen: NamedFile[]) {
    if (files === EXAMPLE) setName("");
    own.add(chosen.filter(isWanted).sort((a, b) => a.name.localeCompare(b.name)));
  }
  const choose = (chosen: File[]) =>
    add(chosen.map((file) => ({ name: file.webkitRelativePath || file.name, file })));
  function onDrop(event: DragEvent) {
    Promise.all([...(event.dataTransfer?.items ?? [])].map(droppedFiles)).then(
      (found) => add(found.flat()),
      own.fail,
    );
  }

  // A drop anywhere counts, since one that is not caught makes the browser leave the page.
  const panel = useRef<HTMLElement>(null);
  useEffect(() => {
    const listening = new AbortController();
    const whileShown = (handle: (event: DragEvent) => void) => (event: DragEvent) => {
      if (!panel.current?.checkVisibility() || !event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      handle(event);
    };
    addEventListener(
      "dragover",
      whileShown(() => undefined),
      listening,
    );
    addEventListener("drop", whileShown(onDrop), listening);
    return () => listening.abort();
  }, [files]);

  const session = job.value;
  const players = useMemo(
    () => session?.report.players.toSorted((a, b) => b.hands - a.hands) ?? [],
    [session],
  );
  const [chosen, setChosen] = useState<PlayerTotals>();
  const shown =
    players.find((it) => it.name === chosen?.name && it.unit === chosen.unit) ?? players[0];
  return (
    <>
      <section ref={panel} class="panel inputs" aria-label="The files">
        <div class="drop">
          <b>Drop history files, folders or zips here</b>
          <span>
            PokerStars, GGPoker, WPN and most other sites, or PHH. They never leave this browser.
          </span>
          <div class="buttons">
            <FileButton label="Add files…" kind="files" onFiles={choose} />
            <FileButton label="Add a folder…" kind="folder" onFiles={choose} />
            {files !== EXAMPLE && (
              <button
                type="button"
                onClick={() => {
                  own.clear();
                  setName("");
                }}
              >
                Clear
              </button>
            )}
          </div>
        </div>
        <p>
          {files === EXAMPLE ? "A made-up example" : plural(files.length, "file")}
          {session &&
            !own.isBusy &&
            !job.isStale &&
            `: ${plural(session.report.valid, "valid hand")}, ${count(session.report.skipped)} skipped, ${count(session.report.invalid)} invalid.`}
        </p>
        <div class="scroll tall">
          {[...own.errors, ...(session?.errors ?? [])].map((error) => (
            <Messages error={error} />
          ))}
          <Messages notes={session?.notes} />
          {own.isUnsaved && (
            <Messages notes={["This browser will not keep the files past a reload."]} />
          )}
        </div>
        <EncodingChoice
          files={files}
          errors={session?.undecodable ?? {}}
          onChoose={own.setEncoding}
        />
        <div class="row">
          <TextField
            label="Player"
            placeholder="The files' owner"
            value={name}
            onChange={setName}
            error={errors.player}
          />
        </div>
        <label class="check">
          <input
            type="checkbox"
            checked={input.allPlayers}
            onChange={() => {
              setAllPlayers(!input.allPlayers);
              setName("");
            }}
          />
          List every player
        </label>
      </section>
      <Results
        job={own.isBusy ? { ...job, state: "running", isStale: true } : job}
        error={errors.other}
      >
        <Totals players={players} player={shown} onChoose={setChosen} onPlayer={setName} />
        {session && <HandList rows={session.hands} player={shown} files={files} />}
      </Results>
    </>
  );
}
