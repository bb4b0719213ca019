/** The fields of a tournament. */

import { Check, type FieldProps, More, TextField } from "./field";

interface Props {
  field: (name: "prizes" | "others" | "bounties" | "progressive", label: string) => FieldProps;
  /** What the other stacks are counted in. */
  unit: string;
}

export function PrizeFields({ field, unit }: Props) {
  return (
    <>
      <TextField
        {...field("prizes", "Prizes, from first place down")}
        isMultiline
        placeholder="None: play for chips"
      />
      <TextField
        {...field("others", `Stacks at other tables, in ${unit}`)}
        isMultiline
        placeholder="None"
      />
      <TextField {...field("bounties", "Bounties: one for all, or one each")} placeholder="None" />
      <Check {...field("progressive", "Progressive: a knockout pays half of the bounty")} />
    </>
  );
}

export const OptionalPrizes = (props: Props) => (
  <More
    title="Tournament"
    used={(["prizes", "others", "bounties"] as const).map((it) => props.field(it, it))}
  >
    <PrizeFields {...props} />
  </More>
);
