// The messages of the WebSocket. `request.rs`, `view/` and `catalog.rs` are their other end.

export type Side = "black" | "white";

export interface Seat {
  engine: string;
  evaluator: string | null;
  time: number | null;
  depth: number | null;
  nodes: number | null;
}

export type Tab = "scores" | "review" | "games" | "repertoire";
/** Minutes for each side, and the seconds that a move adds. */
export type TimeControl = [number, number];
export type Listed = "own" | "archives" | { behind: string | null };
export type Subject = "player" | { repertoire: Side } | { progress: string };
export type Course =
  | "missed"
  | "problems"
  | { mistakes: Side[] }
  | { opening: [string, Side] }
  | { repertoire: Side }
  | { endgames: number }
  | { winning: number };

export interface Setup {
  game: string;
  seats: (Seat | null)[];
  start: string | null;
  clock: TimeControl | null;
}
export interface Filter {
  by: string;
  side: Side | null;
  years: string;
  event: string;
}

export type Request =
  | {
      type: "open";
      saved: string | null;
      place: string | null;
      visitor: string | null;
      clock: [number, number] | null;
    }
  | ({ type: "new" } & Setup)
  | { type: "reseat"; seats: (Seat | null)[]; clock: TimeControl | null }
  | { type: "point"; square: number }
  | { type: "drag"; from: number; to: number }
  | { type: "play"; text: string; ply?: number }
  | { type: "undo" | "resign" | "retry" | "main_line" | "promote" | "prune" | "mirror" }
  | { type: "try_best" | "imposed" | "repertoire" | "blank" | "reveal" | "next" | "leave" }
  | { type: "pause" | "scores"; on: boolean }
  | { type: "show"; ply: number; reviewed?: boolean }
  | { type: "step" | "mistake"; forward: boolean }
  | { type: "tab"; tab: Tab }
  | { type: "review"; deeper: boolean }
  | { type: "comment"; text: string; ply: number }
  | { type: "sign"; sign: string | null }
  | ({ type: "filter" } & Filter)
  | { type: "choose"; number: number }
  | { type: "export" | "export_list"; format: string }
  | { type: "list"; of: Listed }
  | { type: "page"; first: number; words: string }
  | { type: "open_row" | "delete_row"; row: number }
  | { type: "overview"; subject: Subject | null }
  | { type: "open_line"; index: number }
  | { type: "drill"; course: Course }
  | { type: "edit"; step: "begin" | "mover" | "clear" | "reset" | "accept" };

export interface Engine {
  name: string;
  is_named: boolean;
  /** How hard it is to beat, if that is known. */
  level: string | null;
  searcher: string;
  about: string;
  takes_evaluator: boolean;
  evaluator: string | null;
  time: number | null;
  depth: number | null;
  nodes: number | null;
}

export interface Offer {
  name: string;
  about: string;
  size: number;
  engines: Engine[];
  evaluators: string[];
  /** The lists of openings that a game can start from. */
  starts: string[];
  /** The name of the engine that plays unless another is chosen. */
  default: string;
  formats: { name: string; suffix: string; about: string; is_text: boolean }[];
  /** The named lines that can be drilled. */
  openings: string[];
  /** The least and the most empty squares of an endgame to drill. */
  empties: [number, number] | null;
}

export interface Catalog {
  games: Offer[];
  most_time: number;
  most_depth: number;
  longest_paste: number;
}

export interface Cell {
  square: number;
  name: string;
  column: number;
  row: number;
}

export interface Game {
  name: string;
  size: number;
  is_numbered: boolean;
  cells: Cell[];
  can_mirror: boolean;
  players: { name: string; about: string | null }[];
  /** A study has none. */
  seats: (Seat | null)[] | null;
  clock: TimeControl | null;
  is_turned: boolean;
}

export interface Piece {
  square: number;
  side: Side;
  is_king: boolean;
  is_stable: boolean;
  /** Of the move that placed it. */
  number: number | null;
}

export interface Board {
  position: string;
  ply: number;
  side: Side;
  pieces: Piece[];
  counts: number[];
  /** The squares of the move that led here. */
  last: number[];
  begun: number[];
  choices: { square: number; takes: number[] }[];
}

export interface Status {
  verdict: string | null;
  winner: Side | null;
  opening: string | null;
  /** A pass, or what the result leaves unsaid. */
  remark: string | null;
  tab: Tab;
  takes_moves: boolean;
  /** Whether the board shows the end of the main line. */
  is_at_end: boolean;
  /** The ply at which the line on the screen leaves that. */
  fork: number | null;
  can_promote: boolean;
  is_playing: boolean;
  store_fault: string | null;
  is_thinking: boolean;
  is_paused: boolean;
  has_failed: boolean;
  can_undo: boolean;
}

export interface Move {
  number: number;
  side: Side;
  /** None past the end of the line, where there are only others. */
  text: string | null;
  is_pass: boolean;
  sign: string | null;
  has_comment: boolean;
  loss: string | null;
  /** The moves that were tried in its place. */
  others: string[];
}

export interface Thought {
  side: Side;
  is_live: boolean;
  is_book: boolean;
  has_score: boolean;
  square: number | null;
  score: string;
  kind: string;
  depth: string;
  nodes: string;
  seconds: number;
  is_secret: boolean;
  line: string[];
}

export interface Score {
  line: string[];
  path: number[];
  score: string;
  label: string;
  kind: string;
  /** The opening that the move leads to. */
  opening: string | null;
  quality: "best" | "good" | "mistake" | "blunder";
}

export interface Scores {
  moves: Score[];
  kind: string | null;
  depth: number | null;
  is_searching: boolean;
  has_failed: boolean;
}

export interface Verdict {
  ply: number;
  /** Black's lead after the move, from -1 to 1. */
  lead: number;
  loss: string;
  is_mistake: boolean;
  number: number;
}

export interface Review {
  plies: number;
  /** How far the board has followed the reviewed line. */
  ply: number;
  scale: number;
  verdicts: Verdict[];
  /** On the move that was played from the board. */
  here: {
    comment: string;
    played: number[];
    best: number[];
    better: string | null;
    is_mistake: boolean;
  } | null;
  percent: number;
  level: number | null;
  is_of_line: boolean;
  can_deepen: boolean;
  totals: { loss: string; mistakes: number; best_moves: number; moves: number }[];
  counts_discs: boolean;
  is_running: boolean;
  has_failed: boolean;
}

/** A drill or the position editor. */
export interface Aside {
  kind: "drill" | "editor";
  title?: string;
  stage?: "preparing" | "asking" | "grading" | "right" | "missed" | "finished" | "failed";
  text?: string;
  tally?: string;
  best?: number[] | null;
  wrong?: number[] | null;
}

export interface Explorer {
  has_files: boolean;
  is_private: boolean;
  filter: Filter;
  only: string;
  /** How many games the filter admits, and whose, once they have been read. */
  games: string | null;
  fault: string | null;
  here: number;
  branches: {
    move: string;
    games: number;
    share: string;
    score: string | null;
    discs: string | null;
    players: [string, number][];
  }[];
}

export interface Repertoire {
  standings: {
    side: Side;
    choices: {
      move: string;
      state: string;
      value: string | null;
      share: string;
      games: number | null;
    }[];
  }[];
  last?: { side: Side; is_marked: boolean } | null;
  fault?: string;
}

export interface Point {
  label: string;
  value: number;
  text: string;
}

export type Part = { title: string } & (
  | { kind: "text"; text: string }
  | { kind: "table"; columns: string[]; texts: number; rows: { cells: string[]; opens: boolean }[] }
  | { kind: "bars"; points: Point[]; most: number }
  | { kind: "series"; points: Point[]; most: number }
);

/** A file that took a while to make, in Base64, or else why there is none. */
export interface Made {
  name?: string;
  format?: string;
  data?: string;
  remark?: string;
  fault?: string;
}

export interface View {
  catalog: Catalog;
  game: Game;
  board: Board;
  status: Status;
  moves: Move[];
  thought: Thought | null;
  scores: Scores | null;
  review: Review | null;
  clocks: { left: number[]; running: Side | null } | null;
  aside: Aside | null;
  note: { comment: string; preface: string; sign: string | null; imposed: number };
  explorer: Explorer;
  repertoire: Repertoire | null;
  sheet: {
    title: string;
    note: string;
    parts: Part[];
    is_busy: boolean;
    fault: string | null;
  } | null;
  saved: string | null;
  place: string | null;
}

/** What a request gets besides the new view. */
export interface Answer {
  refusal?: string;
  notice?: string;
  file?: { name: string; text: string; left_out: string | null };
  listing?: Listing;
  page?: {
    title: string;
    columns: string[];
    rows: string[][];
    first: number;
    step: number;
    count: number;
    is_own: boolean;
    if_empty: string;
  };
  /** What the user is called in games from elsewhere. */
  name?: string;
}

/** The games of a file, in its order. */
export interface Listing {
  games: { label: string; is_skipped: boolean }[];
  doubts: string[];
  is_cut: boolean;
  has_problems: boolean;
}

/** The parts of the view that have changed. */
export type Update = Partial<View> & Answer & { answered?: number; made?: Made };
