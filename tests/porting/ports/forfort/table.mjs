// What lies on the table. Everything here is changed in place, and a pile's top card is its last.

import { ARMY, RING, cardNamed, editionOf } from "./components.mjs";

export function takeOut(list, item) {
  list.splice(list.indexOf(item), 1);
}

export const dungeonOf = (topFirst) =>
  topFirst.map(({ card, arrows }) => ({ card: cardNamed(card), arrows })).reverse();

export class Player {
  hand = [];
  dungeon = [];
  discards = [];
  reserve = 3;
  stacks = Object.fromEntries(RING.map((location) => [location, []]));
  /** This player's Armies abroad, oldest first. */
  armies = [];

  // These four follow from the rest of the table, and are kept up to date as it changes.
  /** The enemy Armies in this fort, by location. */
  invaders = new Map();
  wallCount = 0;
  campCount = 0;
  out = false;

  constructor(seat) {
    this.seat = seat;
  }

  top(location) {
    return this.stacks[location].at(-1);
  }

  isEmpty(location) {
    return this.stacks[location].length === 0 && !this.invaders.has(location);
  }

  get complete() {
    return RING.every((location) => this.top(location)?.wall);
  }

  get arrows() {
    return this.dungeon.at(-1)?.arrows ?? [];
  }

  put(card, location) {
    const covered = this.top(location);
    if (card.wall && !covered?.wall) this.wallCount++;
    if (covered?.camp) this.campCount--;
    if (card.camp) this.campCount++;
    this.stacks[location].push(card);
  }

  destroyTop(location) {
    const lost = this.stacks[location].pop();
    const uncovered = this.top(location);
    if (lost.wall && !uncovered?.wall) this.wallCount--;
    if (lost.camp) this.campCount--;
    if (uncovered?.camp) this.campCount++;
    this.discards.push(lost);
  }

  destroyStack(location) {
    const top = this.top(location);
    if (top?.wall) this.wallCount--;
    if (top?.camp) this.campCount--;
    this.discards.push(...this.stacks[location]);
    this.stacks[location] = [];
  }

  draw() {
    this.hand.push(this.dungeon.pop().card);
    if (this.dungeon.length === 0) this.out = true;
  }

  loseDungeonCards(count) {
    const lost = this.dungeon.splice(Math.max(0, this.dungeon.length - count));
    this.discards.push(...lost.map(({ card }) => card));
    this.out = this.dungeon.length === 0;
  }
}

export class Table {
  players = [];
  phase = "camps";
  turn = 0;
  lastTurn = false;
  /** One effect for each power that waits. */
  waiting = [];

  constructor(options, edition) {
    this.options = options;
    this.edition = edition;
    this.board = editionOf(edition).powers;
  }

  get current() {
    return this.players[this.turn];
  }

  addArmy(owner, fort, location, heading) {
    const army = { owner, fort, location, heading };
    owner.armies.push(army);
    fort.invaders.set(location, army);
  }

  discardArmy(army) {
    takeOut(army.owner.armies, army);
    army.fort.invaders.delete(army.location);
    army.owner.discards.push(ARMY);
  }
}
