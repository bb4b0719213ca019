/** Hand histories: choosing the files and the player. */

import { useEffect, useRef, useState } from "preact/hooks";
import type { PlayerTotals } from "riverrank";

import exampleText from "../../../data/sites/pokerstars.txt?raw";
import { placeError } from "../errors";
import { count, plural } from "../format";
import { EXAMPLES, type Forms } from "../forms";
import { droppedFiles, isWanted } from "../parts/dropped-files";
import { Check, fieldsOf, FileButton, Messages, TextField } from "../parts/field";
import { Results } from "../parts/results";
import { useWindowEvent } from "../parts/use-window-event";
import type { ToolProps } from "../url";
import type { HandRow, NamedFile } from "../work/hands";
import { useFiles } from "../work/use-files";
import { useJob } from "../work/use-job";
import { useReview } from "../work/use-review";
import { EncodingChoice } from "./hands-encoding";
import { FilterFields, toFilters } from "./hands-filters";
import { HandList, Problems } from "./hands-list";
import { Hand } from "./hands-replay";
import { ReviewPanel } from "./hands-review";
import { Player, Players, Tournaments } from "./hands-totals";

const EXAMPLE: NamedFile[] = [{ name: "example.txt", file: new Blob([exampleText]) }];
const FIELDS = Object.keys(EXAMPLES.hands) as (keyof Forms["hands"])[];

/** More names than this would only slow the page. */
const MOST_LISTED_FILES = 200;

export default function HandsTool({ form, edit }: ToolProps<Forms["hands"]>) {
  const own = useFiles();
  const files = own.files.length > 0 ? own.files : EXAMPLE;
  const [allPlayers, setAllPlayers] = useState("");
  const [clears, setClears] = useState(0);
  const filters = toFilters(form);
  const job = useJob("session", { files, filters, allPlayers: Boolean(allPlayers) }, [
    files,
    JSON.stringify(filters),
    allPlayers,
  ]);
  const errors = placeError(job.error, FIELDS);
  const field = fieldsOf(form, edit, errors);

  function add(chosen: NamedFile[]) {
    if (files === EXAMPLE) edit({ hand: "", ...(job.value?.typed && { player: "" }) });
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
  const whileShown = (handle?: (event: DragEvent) => void) => (event: DragEvent) => {
    if (!panel.current?.checkVisibility() || !event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    handle?.(event);
  };
  useWindowEvent("dragover", whileShown());
  useWindowEvent("drop", whileShown(onDrop));

  const session = job.value;
  const players = session?.report.players ?? [];
  const [chosen, setChosen] = useState<PlayerTotals>();
  useEffect(() => setChosen(undefined), [form.player]);
  const shown =
    players.find((it) => it.name === chosen?.name && it.unit === chosen.unit) ?? players[0];
  const rows =
    (shown?.name === session?.typed?.name ? session?.typed : undefined)?.hands ??
    session?.hands ??
    [];
  const reviewing = useReview({ files, options: { ...filters, player: shown?.name } }, form);
  function review() {
    // The review is found again by its player, so the address must have one who was chosen from the list.
    if (chosen) edit({ player: chosen.name });
    reviewing.run();
  }
  function remove(name: string) {
    own.remove(name);
    reviewing.forget(name);
  }

  const open = ({ id, file, line }: Pick<HandRow, "id" | "file" | "line">) =>
    edit({ hand: id, file, at: String(line ?? "") }, "new entry");
  const opened = form.hand &&
    !own.isBusy &&
    session && { id: form.hand, file: form.file, line: Number(form.at) };
  function clear() {
    own.clear();
    reviewing.forget();
    edit(EXAMPLES.hands);
    setClears(clears + 1);
  }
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
              <button type="button" onClick={clear}>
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
          {typeof session?.report.matching === "number" &&
            !job.isStale &&
            ` The filters match ${count(session.report.matching)}.`}
        </p>
        {files !== EXAMPLE && (
          <details>
            <summary>The files</summary>
            <ul class="scroll tall files">
              {files.slice(0, MOST_LISTED_FILES).map(({ name }) => (
                <li key={name}>
                  <bdi>{name}</bdi>
                  <button
                    type="button"
                    class="quiet"
                    aria-label={`Remove ${name}`}
                    onClick={({ detail: clicks }) => clicks < 2 && remove(name)}
                  >
                    Remove
                  </button>
                </li>
              ))}
              {files.length > MOST_LISTED_FILES && (
                <li>and {count(files.length - MOST_LISTED_FILES)} more</li>
              )}
            </ul>
          </details>
        )}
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
        <TextField {...field("player", "Player")} placeholder="The files' owner" />
        <Check label="List every player" value={allPlayers} onChange={setAllPlayers} />
        <FilterFields field={field} />
      </section>
      <Results
        job={own.isBusy ? { ...job, state: "running", isStale: true } : job}
        error={errors.other}
      >
        {opened && (
          <Hand
            key={JSON.stringify(opened)}
            files={files}
            row={opened}
            player={shown?.name}
            onClose={() => edit({ hand: "", file: "", at: "" }, "new entry")}
          />
        )}
        {/* It stays in the page, so that closing a hand finds the list as it was. */}
        <div class="stack" hidden={Boolean(opened)} key={clears}>
          <Players players={players} player={shown} onChoose={setChosen} />
          {shown && <ReviewPanel {...reviewing} run={review} onOpen={open} />}
          {shown && <Player player={shown} onPlayer={(player) => edit({ player })} />}
          {session && <Tournaments totals={session.report.tournament_totals} />}
          {session && (
            <HandList rows={rows} player={shown} faults={reviewing.review?.faults} onOpen={open} />
          )}
          {session && <Problems rows={session.hands} />}
        </div>
      </Results>
    </>
  );
}
