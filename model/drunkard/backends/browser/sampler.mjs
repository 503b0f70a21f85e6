// Deals, plays and counts games of Drunkard, with the reference game's luck: one seed is one game.
// engine.py writes the requests. Seats and ranks count from 0, and a set of seats is a bit mask.

const SEATS = 8;
const [DRAW, ENDLESS, UNKNOWN] = [SEATS, SEATS + 1, SEATS + 2];
const GOING = -1;
const NOBODY = -1;
const CALLED_OFF = -2;
const GOLDEN = 0x9e3779b97f4a7c15n;

const isSingle = (seats) => (seats & (seats - 1)) === 0;
const seatOf = (single) => 31 - Math.clz32(single); // NOBODY for no seat

/** The high half of a product of two 32-bit words, by long multiplication with digits of 16 bits. */
function carryOf(word, factor) {
  const middle = (Math.imul(word >>> 16, factor & 0xffff) + (Math.imul(word & 0xffff, factor & 0xffff) >>> 16)) | 0;
  const other = (Math.imul(word & 0xffff, factor >>> 16) + (middle & 0xffff)) | 0;
  return (Math.imul(word >>> 16, factor >>> 16) + (middle >>> 16) + (other >>> 16)) | 0;
}

/** SplitMix64, as in core/chance.py. Each number is a high and a low half, since BigInt is slow. */
class Luck {
  state = new Uint32Array(2);
  word = new Uint32Array(2);

  /** The stream of a deal runs backwards from its seed. */
  constructor(direction) {
    this.step = Luck.halves(direction * GOLDEN);
  }

  static halves = (number) => Uint32Array.of(Number(BigInt.asUintN(32, number >> 32n)), Number(BigInt.asUintN(32, number)));

  /** Its words are the seeds of a sample's games, from the game `first` on. */
  static ofSample(seed, first) {
    const luck = new Luck(1n);
    luck.state.set(Luck.halves(BigInt(seed)));
    const [high, low] = luck.next();
    luck.state.set(Luck.halves((BigInt(high) << 32n) + BigInt(low) + BigInt(first - 1) * GOLDEN));
    return luck;
  }

  next() {
    const { state, step, word } = this;
    state[1] += step[1];
    state[0] += step[0] + (state[1] < step[1] ? 1 : 0);
    let high = state[0] | 0;
    let low = state[1] ^ ((state[1] >>> 30) | (high << 2));
    high ^= high >>> 30;
    high = (carryOf(low, 0x1ce4e5b9) + Math.imul(high, 0x1ce4e5b9) + Math.imul(low, 0xbf58476d)) | 0;
    low = Math.imul(low, 0x1ce4e5b9);
    low ^= (low >>> 27) | (high << 5);
    high ^= high >>> 27;
    high = (carryOf(low, 0x133111eb) + Math.imul(high, 0x133111eb) + Math.imul(low, 0x94d049bb)) | 0;
    low = Math.imul(low, 0x133111eb);
    word[0] = high ^ (high >>> 31);
    word[1] = low ^ ((low >>> 31) | (high << 1));
    return word;
  }

  /** Whether the next 53 bits are below the threshold. */
  flip(threshold) {
    const word = this.next();
    return word[0] * 2 ** 21 + (word[1] >>> 11) < threshold;
  }

  below(count) {
    const word = this.next();
    return ((word[0] * count + (((word[1] >>> 11) * count) >>> 21)) / 2 ** 32) | 0;
  }

  /** The dealer's shuffle, in which 54 bits serve two draws. */
  deal(cards) {
    let [high, low] = [0, 0];
    for (let last = 0; last < cards.length; last++) {
      if (last % 2 === 0) {
        const word = this.next();
        high = word[0];
        low = word[1] >>> 10;
      }
      low *= last + 1;
      high = high * (last + 1) + (low >>> 22);
      swap(cards, last, (high / 2 ** 32) | 0);
      high >>>= 0;
      low &= 2 ** 22 - 1;
    }
  }
}

function swap(cards, one, other) {
  const card = cards[one];
  cards[one] = cards[other];
  cards[other] = card;
}

/** By insertion, since the cards are few or nearly in order. Those before `unsorted` are in order. */
function sort(cards, from, to, unsorted = from) {
  for (let next = unsorted; next < to; next++) {
    const card = cards[next];
    let place = next;
    for (; place > from && cards[place - 1] > card; place--) cards[place] = cards[place - 1];
    cards[place] = card;
  }
}

/** The twin of games/war/trick.py. Each seat has a stretch of `cards`, along which its pile moves. */
class Game {
  laid = new Int32Array(SEATS); // the cards from here to `top` lie on the table
  top = new Int32Array(SEATS);
  side = new Int32Array(SEATS); // those from here to `end` are a side pile, if it is to be shuffled
  end = new Int32Array(SEATS);
  order = new Int32Array(SEATS); // the seats in this trick, from the leader on
  playing = 0; // how many those are
  left = 0; // the seats that have cards
  leader = 0;
  tricks = 0;
  battles = 0;
  draws = 0; // how often luck has had more than one outcome
  luck = new Luck(1n);

  constructor(rules, size) {
    this.rules = rules;
    this.size = size;
    this.stretch = 16 * size;
    this.cards = new Int16Array(rules.players * this.stretch);
    this.table = new Int16Array(size);
    this.upsets = new Uint8Array(rules.ranks ** 2);
    for (const [low, high] of rules.upsets) this.upsets[low * rules.ranks + high] = this.upsets[high * rules.ranks + low] = 1;
  }

  begin(row, sizes, seed) {
    for (let seat = 0, dealt = 0; seat < sizes.length; dealt += sizes[seat++]) this.place(seat, row, dealt, sizes[seat]);
    this.luck.state.set(seed);
    this.left = (1 << sizes.length) - 1;
    this.leader = this.tricks = this.battles = this.draws = 0;
  }

  /** Makes these cards the seat's whole pile. */
  place(seat, cards, from, count) {
    const top = (this.top[seat] = seat * this.stretch);
    for (let index = 0; index < count; index++) this.cards[top + index] = cards[from + index];
    this.side[seat] = this.end[seat] = top + count;
    if (this.rules.mixed) sort(this.cards, top, top + count);
  }

  held(seat) {
    return this.end[seat] - this.top[seat];
  }

  /** Of these seats, those that have so many cards. */
  holding(seats, least) {
    for (let seat = 0; seat < this.rules.players; seat++) if (this.held(seat) < least) seats &= ~(1 << seat);
    return seats;
  }

  /** The seats as a list, in the order of play. */
  inOrder(seats) {
    const listed = [];
    for (let turn = 0; turn < this.playing; turn++) if ((seats >> this.order[turn]) & 1) listed.push(this.order[turn]);
    return listed;
  }

  beats(card, other) {
    return card > other !== (this.upsets[card * this.rules.ranks + other] === 1);
  }

  shuffle(cards, from, to) {
    let differ = false;
    for (let last = from + 1; last < to; last++) {
      differ ||= cards[last] !== cards[from];
      swap(cards, last, from + this.luck.below(last - from + 1));
    }
    if (differ) this.draws++;
  }

  flip() {
    if (this.rules.coinDecides) this.draws++;
    return this.luck.flip(this.rules.headsBelow);
  }

  /** Each of these seats lays so many cards, or as many as it has. */
  lay(seats, count) {
    const { rules, cards, top, side, end } = this;
    for (let turn = 0; turn < this.playing; turn++) {
      const seat = this.order[turn];
      if (!((seats >> seat) & 1)) continue;
      for (const stop = Math.min(top[seat] + count, end[seat]); top[seat] < stop; top[seat]++) {
        if (rules.mixed) {
          this.drawFromHand(top[seat], end[seat]);
        } else if (rules.sideShuffled && top[seat] === side[seat]) {
          sort(cards, side[seat], end[seat]);
          this.shuffle(cards, side[seat], end[seat]);
          side[seat] = end[seat];
        }
      }
    }
  }

  /** Brings a random card to the top, and leaves the rest in order. */
  drawFromHand(top, end) {
    const { cards } = this;
    if (cards[top] !== cards[end - 1]) this.draws++;
    let place = top + this.luck.below(end - top);
    const card = cards[place];
    for (; place > top; place--) cards[place] = cards[place - 1];
    cards[top] = card;
  }

  /** Of these seats, those whose last card is the best. */
  battle(seats) {
    const { rules, cards, top } = this;
    let [low, next, high, lowest, nextHighest, highest] = [rules.ranks, -1, -1, 0, 0, 0];
    for (let rest = seats; rest; rest &= rest - 1) {
      const one = rest & -rest;
      const card = cards[top[seatOf(one)] - 1];
      if (card <= low) lowest = card < low ? one : lowest | one;
      if (card < low) low = card;
      if (card > high) {
        next = high;
        nextHighest = highest;
        high = card;
        highest = one;
      } else if (card === high) {
        highest |= one;
      } else if (card >= next) {
        nextHighest = card > next ? one : nextHighest | one;
        next = card;
      }
    }
    this.battles++;
    if (!this.upsets[low * rules.ranks + high]) return highest;
    return rules.threeWay === "lowest" ? lowest : nextHighest;
  }

  /** Plays the battle and its disputes, as games/war/ties.py has them, and gives the taker. */
  fight(everybody) {
    const { tie, dispute, short, stake } = this.rules;
    this.lay(everybody, 1);
    for (let fighting = everybody; ; ) {
      const tied = this.battle(fighting);
      if (isSingle(tied)) return seatOf(tied);
      if (tie !== "dispute") return tie === "coin" ? this.byLot(this.inOrder(tied)) : NOBODY;
      const seats = dispute === "tied" ? tied : fighting;
      const paying = this.holding(seats, stake);
      const holding = this.holding(seats, 1);
      if (paying === seats || (short === "last-card" && holding)) {
        this.lay((fighting = seats), stake);
      } else if (short === "draw") {
        return CALLED_OFF;
      } else if (short === "earlier") {
        return this.inOrder(tied)[0];
      } else if (short === "lose") {
        if (isSingle(paying)) return this.richest(seats);
        this.lay(seats, stake);
        fighting = paying;
      } else {
        if (isSingle(holding)) return seatOf(holding);
        const helds = this.inOrder(holding).map((seat) => this.held(seat));
        this.lay((fighting = holding), short === "shorten" ? Math.min(stake, ...helds) : stake);
      }
    }
  }

  byLot(seats) {
    this.draws++;
    return seats[this.luck.below(seats.length)];
  }

  /** The one with the most cards takes the table, and the others lay what they have. */
  richest(seats) {
    const most = Math.max(...this.inOrder(seats).map((seat) => this.held(seat)));
    const richest = this.holding(seats, most);
    const takers = isSingle(richest) ? richest : 0;
    this.lay(seats & ~takers, most);
    return seatOf(takers);
  }

  /** Puts the stacks into `table` as the taker picks them up, and gives the number of cards. */
  gather(taker) {
    const { cards, table, laid, top, order, playing } = this;
    const { layers, back, flips, shuffles, sorts, turns } = this.rules.pickups[taker];
    let [place, depth, count] = [0, 0, 0];
    for (let turn = 0; turn < playing; turn++) {
      if (order[turn] === taker) place = turn;
      depth = Math.max(depth, top[order[turn]] - laid[order[turn]]);
    }
    const whose = turns[flips && this.flip() ? 1 : 0][playing][0][place];
    const [outers, inners] = layers ? [depth, playing] : [playing, depth];
    for (let outer = 0; outer < outers; outer++) {
      for (let inner = 0; inner < inners; inner++) {
        const seat = order[(whose >>> (4 * (layers ? inner : outer))) & 15];
        const layer = layers ? outer : inner;
        const index = laid[seat] + (back ? depth - 1 - layer : layer);
        if (index < top[seat]) table[count++] = cards[index];
      }
    }
    if (sorts) sort(table, 0, count);
    if (sorts < 0) for (let index = 0; 2 * index < count; index++) swap(table, index, count - 1 - index);
    if (shuffles) this.shuffle(table, 0, count);
    return count;
  }

  give(seat, cards, from, to) {
    const end = this.end[seat];
    for (let index = from; index < to; index++) this.cards[end + index - from] = cards[index];
    this.end[seat] += to - from;
    if (this.rules.mixed) sort(this.cards, this.top[seat], this.end[seat], end);
  }

  /** Moves the pile back to the start of its stretch, in this game or into another. */
  movePile(seat, into = this) {
    const [top, end, start] = [this.top[seat], this.end[seat], seat * this.stretch];
    for (let index = top; index < end; index++) into.cards[start + index - top] = this.cards[index];
    into.side[seat] = this.side[seat] + start - top;
    into.end[seat] = end + start - top;
    into.top[seat] = start;
  }

  /** Plays one trick, and gives the game's outcome or GOING. */
  trick() {
    const { rules, cards, laid, top, end, order } = this;
    const played = this.left;
    this.playing = 0;
    for (let turn = 0, seat = this.leader; turn < rules.players; turn++, seat = seat + 1 < rules.players ? seat + 1 : 0) {
      if (top[seat] === end[seat]) continue;
      if (end[seat] + this.size > (seat + 1) * this.stretch) this.movePile(seat);
      laid[seat] = top[seat];
      order[this.playing++] = seat;
    }
    const taker = this.fight(played);
    this.tricks++;
    if (taker === CALLED_OFF) return DRAW;
    if (taker !== NOBODY) this.give(taker, this.table, 0, this.gather(taker));
    else if (rules.tie === "return") for (const seat of this.inOrder(played)) this.give(seat, cards, laid[seat], top[seat]);

    const left = (this.left = this.holding(played, 1));
    if (rules.giveaway ? left !== played : isSingle(left)) return this.winner(rules.giveaway ? played & ~left : left);
    if (this.tricks === rules.countAfter) return this.winnerByCount(left);
    if (rules.redeals && left !== played) this.redeal(left);
    let leader = 0;
    if (rules.lead === "rotate") leader = this.leader + 1;
    else if (rules.lead === "winner") leader = taker === NOBODY ? this.leader : taker;
    while (!((left >> leader) & 1)) leader = leader < rules.players ? leader + 1 : 0;
    this.leader = leader;
    return GOING;
  }

  winner(seats) {
    return seats && isSingle(seats) ? seatOf(seats) : DRAW;
  }

  winnerByCount(seats) {
    const helds = this.inOrder(seats).map((seat) => this.held(seat));
    if (this.rules.giveaway) return this.winner(seats & ~this.holding(seats, Math.min(...helds) + 1));
    return this.winner(this.holding(seats, Math.max(...helds)));
  }

  /** Gathers the piles and then the side piles, shuffles them all, and deals them out. */
  redeal(left) {
    const { rules, cards, top, end } = this;
    const seats = this.inOrder(left).sort();
    const side = rules.sideShuffled ? this.side : end;
    const piles = seats.flatMap((seat) => [...cards.subarray(top[seat], side[seat])]);
    const sides = seats.flatMap((seat) => [...cards.subarray(side[seat], end[seat]).sort()]);
    const all = Int16Array.from([...piles, ...sides]);
    this.shuffle(all, 0, all.length);
    let dealt = 0;
    seats.forEach((seat, place) => {
      const extra = !rules.extraAside && place < all.length % seats.length ? 1 : 0;
      this.place(seat, all, dealt, Math.floor(all.length / seats.length) + extra);
      dealt += this.held(seat);
    });
  }

  /** For how many tricks of two cards the pile need be neither moved nor turned over. */
  room(seat) {
    const ahead = ((seat + 1) * this.stretch - this.end[seat]) >> 1;
    return this.rules.sideShuffled ? Math.min(ahead, this.side[seat] - this.top[seat]) : ahead;
  }

  /** The quick way through the tricks of two seats, up to a tie, a last card or a pile as in `mark`. */
  duel(stop, mark) {
    const { rules, cards, top, end } = this;
    const first = seatOf(this.left & -this.left);
    const second = seatOf(this.left);
    const most = Math.min(stop - this.tricks, this.room(first), this.room(second));
    const watched = mark ? mark.held(first) : -1;
    let played = 0;
    while (played < most) {
      const one = cards[top[first]];
      const two = cards[top[second]];
      const loses = this.beats(one, two) ? 0 : -1; // a mask, since a jump would be mispredicted
      const taker = first ^ ((first ^ second) & loses);
      if (one === two || this.held(first ^ second ^ taker) === 1) break;
      const pickup = rules.pickups[taker];
      let ownLast = pickup.always ^ (pickup.if_following & -(taker !== this.leader));
      ownLast ^= pickup.if_lower & (((one - two) >> 31) ^ loses);
      if (pickup.flips) ownLast ^= pickup.if_heads & -this.flip();
      if (pickup.shuffles) {
        ownLast ^= pickup.if_heads & (this.luck.below(2) - 1);
        this.draws++;
      }
      const swapped = (one ^ two) & (ownLast ^ loses);
      cards[end[taker]++] = one ^ swapped;
      cards[end[taker]++] = two ^ swapped;
      top[first]++;
      top[second]++;
      if (rules.lead === "rotate") this.leader ^= first ^ second;
      else if (rules.lead === "winner") this.leader = taker;
      played++;
      if (this.held(first) === watched) break;
    }
    this.tricks += played;
    this.battles += played;
    return played;
  }

  /** The same for mixed piles. The taker's own card stays in its place, and only the other one moves. */
  blindDuel(stop) {
    const { rules, cards, top, end, luck } = this;
    const before = this.tricks;
    while (this.tricks < stop) {
      const first = this.leader;
      const second = seatOf(this.left ^ (1 << first));
      const high = luck.state[0];
      const low = luck.state[1];
      const one = top[first] + luck.below(this.held(first));
      const two = top[second] + luck.below(this.held(second));
      const wins = this.beats(cards[one], cards[two]);
      const taker = wins ? first : second;
      const loser = wins ? second : first;
      if (cards[one] === cards[two] || this.held(loser) === 1) {
        luck.state[0] = high; // `trick` draws these cards again
        luck.state[1] = low;
        break;
      }
      if (cards[top[first]] !== cards[end[first] - 1] || cards[top[second]] !== cards[end[second] - 1]) this.draws++;
      let place = wins ? two : one;
      const card = cards[place];
      for (const last = --end[loser]; place < last; place++) cards[place] = cards[place + 1];
      const start = top[taker];
      for (place = end[taker]++; place > start && cards[place - 1] > card; place--) cards[place] = cards[place - 1];
      cards[place] = card;
      if (rules.lead !== "fixed") this.leader = rules.lead === "rotate" ? second : taker;
      this.tricks++;
      this.battles++;
    }
    return this.tricks - before;
  }

  /** Plays a trick or more, and gives the game's outcome or GOING. It cannot pass `mark` unseen. */
  advance(stop, mark) {
    const { mixed, countAfter } = this.rules;
    if (!isSingle(this.left & (this.left - 1)) || (mixed && mark)) return this.trick();
    const until = countAfter ? Math.min(stop, countAfter - 1) : stop;
    return (mixed ? this.blindDuel(until) : this.duel(until, mark)) ? GOING : this.trick();
  }

  playUntil(stop) {
    let outcome = GOING;
    while (outcome === GOING && this.tricks < stop) outcome = this.advance(stop, null);
    return outcome;
  }

  remember(mark) {
    for (let seat = 0; seat < this.rules.players; seat++) this.movePile(seat, mark);
    [mark.leader, mark.tricks, mark.battles, mark.draws] = [this.leader, this.tricks, this.battles, this.draws];
  }

  /** Whether the position is the same, and luck has had no say between the two. */
  isAt(mark) {
    if (this.draws !== mark.draws || this.leader !== mark.leader) return false;
    for (let seat = 0; seat < this.rules.players; seat++) {
      const apart = mark.top[seat] - this.top[seat];
      if (mark.end[seat] !== this.end[seat] + apart) return false;
      if (this.rules.sideShuffled) {
        if (mark.side[seat] !== this.side[seat] + apart) return false;
        for (const { cards, side, end } of [this, mark]) sort(cards, side[seat], end[seat]);
      }
      for (let index = this.top[seat]; index < this.end[seat]; index++) {
        if (this.cards[index] !== mark.cards[index + apart]) return false;
      }
    }
    return true;
  }

  /** Marks the position, and plays so many tricks, or until it comes back or luck has a say. */
  lookForLoop(mark, tricks) {
    this.remember(mark);
    let outcome = GOING;
    while (outcome === GOING && this.tricks < mark.tricks + tricks && this.draws === mark.draws) {
      outcome = this.advance(mark.tricks + tricks, mark);
      if (outcome === GOING && this.isAt(mark)) return ENDLESS;
    }
    return outcome;
  }

  /** The twin of `deadlocking_card`. */
  isDeadlocked() {
    const hands = [];
    for (let seat = 0; seat < this.rules.players; seat++) {
      if (this.held(seat)) hands.push(this.cards.subarray(this.top[seat], this.end[seat]));
    }
    // A card that beats all others wins this pass.
    let best = hands[0][0];
    for (const hand of hands) for (const card of hand) if (this.beats(card, best)) best = card;
    if (hands.some((hand) => hand.some((card) => this.beats(card, best)))) return false;
    const holders = hands.filter((hand) => hand.includes(best));
    const needed = this.rules.stopsAtADropout ? hands.length : 2;
    return holders.length >= needed || holders.filter((hand) => hand.every((card) => card === best)).length > 1;
  }
}

/** One game's outcome, tricks, battles and period, as the general kernel finds them. */
function run(game, twin, begin, { maxTricks, deadlocks }) {
  begin(game);
  if (game.rules.countAfter) return ending(game, game.playUntil(maxTricks)); // no position comes back
  // Most games end before loops are looked for. The next look begins at `stop`, and lasts for `span` tricks.
  const unwatched = 8 + Math.floor(game.size ** 2 / 2);
  let [outcome, stop, span] = [GOING, unwatched, unwatched];
  while (outcome === GOING) {
    if (deadlocks && game.isDeadlocked()) return [ENDLESS, 0, 0, 0];
    if (game.tricks < Math.min(stop, maxTricks)) {
      outcome = game.playUntil(Math.min(stop, maxTricks));
    } else if (game.tricks === maxTricks) {
      return atTheLimit(game, twin, begin, maxTricks);
    } else {
      // Brent's test, which begins afresh whenever luck has had a say.
      outcome = game.lookForLoop(twin, Math.min(span, maxTricks - game.tricks));
      [stop, span] = game.draws === twin.draws ? [0, 2 * span] : [game.tricks + unwatched, unwatched];
    }
  }
  return outcome === ENDLESS ? [ENDLESS, 0, 0, game.tricks - twin.tricks] : ending(game, outcome);
}

const ending = (game, outcome) => [outcome === GOING ? UNKNOWN : outcome, game.tricks, game.battles, 0];

/** The game is undecided, unless a loop has closed unnoticed. */
function atTheLimit(game, twin, begin, maxTricks) {
  const undecided = ending(game, GOING);
  if (game.lookForLoop(twin, maxTricks) !== ENDLESS) return undecided;
  const period = game.tricks - twin.tricks;
  begin(game);
  game.playUntil(maxTricks - period);
  game.remember(twin);
  game.playUntil(maxTricks);
  return game.isAt(twin) ? [ENDLESS, 0, 0, period] : undecided;
}

/** The twin of `Dealing.draw`. */
function deal(row, dealer, { template, unknown, pool, hands }) {
  const drawn = Int16Array.from(pool);
  dealer.deal(drawn);
  row.set(template);
  unknown.forEach((place, index) => (row[place] = drawn[index]));
  for (const [from, to] of hands) dealer.deal(row.subarray(from, to));
}

function runs(request) {
  const { rules, limits, deals, seed, first, count } = JSON.parse(request);
  const row = new Int16Array(deals.template.length);
  const [game, twin] = [new Game(rules, row.length), new Game(rules, row.length)];
  const [seeds, dealer] = [Luck.ofSample(seed, first), new Luck(-1n)];
  const begin = (which) => which.begin(row, deals.sizes, seeds.word);
  return Array.from({ length: count }, () => {
    dealer.state.set(seeds.next());
    deal(row, dealer, deals);
    return run(game, twin, begin, limits);
  });
}

/** Each game of the request as a `Run`, without the lead-ins of loops. */
export const play = (request) => JSON.stringify(runs(request));

/** The same games as a `Tally`, with a game's place among them for its row. */
export function tally(request) {
  const [outcomes, lengths, periods, longest] = [new Map(), new Map(), new Map(), new Map()];
  const disputes = new Map();
  const count = (counts, key) => counts.set(key, (counts.get(key) ?? 0) + 1);
  runs(request).forEach(([outcome, tricks, battles, period], game) => {
    count(outcomes, outcome);
    if (outcome === ENDLESS) count(periods, period);
    else if (outcome !== UNKNOWN) count(lengths, tricks);
    if (outcome < ENDLESS) count(disputes, battles - tricks);
    if (tricks > (longest.get(outcome)?.[0] ?? -1)) longest.set(outcome, [tricks, game]);
  });
  return JSON.stringify({ outcomes: [...outcomes], lengths: [...lengths], periods: [...periods], longest: [...longest], disputes: [...disputes] });
}
