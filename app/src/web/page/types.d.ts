// The messages of the WebSocket. `request.rs`, `view.rs` and `catalog.rs` are their other end.

export type Side = "black" | "white";

export interface Seat {
  engine: string;
  evaluator: string | null;
  time: number | null;
  depth: number | null;
  nodes: number | null;
}

export type Request =
  | { type: "open"; saved: string | null }
  | { type: "new"; game: string; seats: (Seat | null)[]; start: string | null }
  | { type: "reseat"; seats: (Seat | null)[] }
  | { type: "point"; square: number }
  | { type: "play" | "paste"; text: string }
  | { type: "undo" | "resign" | "retry" | "branch" | "review" }
  | { type: "pause" | "scores"; on: boolean }
  | { type: "show"; ply: number }
  | { type: "step"; forward: boolean }
  | { type: "choose"; number: number }
  | { type: "export"; format: string };

export interface Engine {
  name: string;
  is_named: boolean;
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
  formats: string[];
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
  players: { name: string; limits: string | null }[];
  seats: (Seat | null)[];
  is_turned: boolean;
}

export interface Piece {
  square: number;
  side: Side;
  is_king: boolean;
}

export interface Board {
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
  takes_moves: boolean;
  is_thinking: boolean;
  is_paused: boolean;
  has_failed: boolean;
  can_undo: boolean;
}

export interface Move {
  number: number;
  side: Side;
  text: string;
  is_pass: boolean;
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
  is_best: boolean;
}

export interface Scores {
  moves: Score[];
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
  best: number[];
  comment: string;
}

export interface Review {
  plies: number;
  verdicts: Verdict[];
  totals: { loss: string; mistakes: number; best_moves: number; moves: number }[];
  counts_discs: boolean;
  is_running: boolean;
  has_failed: boolean;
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
  saved: string | null;
}

/** What a request gets besides the new view. */
export interface Answer {
  refusal?: string;
  notice?: string;
  file?: { name: string; text: string; left_out: string | null };
  listing?: Listing;
}

/** The games of a file, in its order. */
export interface Listing {
  games: { label: string; is_skipped: boolean }[];
  doubts: string[];
  is_cut: boolean;
}

/** The parts of the view that have changed. */
export type Update = Partial<View> & Answer & { answered?: number };
