// Red or black. A position is the red and the black cards left. A guessing rule, and a way of
// dealing, each give the chance of red at every position.
Table.each("cards", "Play red or black", () => Draw.pair(Draw.suit("red"), Draw.suit("black")), (table, { decks, initial }) => {
  const { svg, at, text } = Draw;
  const COLOURS = ["red", "black"],
    [NEVER, HALF, ALWAYS] = [0, "1/2", 1].map(Ratio.of);

  function remembered(compute) {
    const known = {};
    return (red, black) => (known[`${red} ${black}`] ??= compute(red, black));
  }

  const shuffled = (red, black) => new Ratio(red, red + black);
  const whileBoth = (choose) => (red, black) => (red && black ? choose(red, black) : red ? ALWAYS : NEVER);
  const tossed = whileBoth(() => HALF);
  const majority = (red, black) => (red === black ? HALF : red > black ? ALWAYS : NEVER);
  const race = remembered(
    whileBoth((red, black) =>
      race(red - 1, black)
        .plus(race(red, black - 1))
        .times(HALF),
    ),
  );
  const RULES = {
    majority: [
      majority,
      "Follow the majority",
      "Name the colour with more cards left, and toss a coin on a tie.",
    ],
    race: [
      race,
      "Race the colours",
      "Toss a coin again and again, crossing off a red for heads and a black for tails, and name the colour that outlasts the other.",
    ],
    odds: [
      shuffled,
      "Match the odds",
      "Name each colour with a chance equal to its share of the cards left.",
    ],
    coin: [() => HALF, "Toss a coin", "Guess at random, as the child does."],
    red: [() => ALWAYS, "Always say red", "Name red, whatever has been dealt."],
  };

  /** The dealer who knows the rule, and at each position deals what leaves it the least. */
  function bestReply(rule) {
    const options = remembered((red, black) => [
      rule(red, black).plus(left(red - 1, black)),
      rule(red, black).complement.plus(left(red, black - 1)),
    ]);
    const left = remembered((red, black) => {
      if (red && black) return options(red, black)[Ratio.least(options(red, black))[0]];
      if (red) return rule(red, 0).plus(left(red - 1, 0));
      return black ? rule(0, black).complement.plus(left(0, black - 1)) : NEVER;
    });
    return remembered(
      whileBoth(
        (red, black) => [ALWAYS, HALF, NEVER][options(red, black)[0].compare(options(red, black)[1]) + 1],
      ),
    );
  }

  /** A rule against a dealer, on a deck of n and n. */
  function match(rule, dealer, n) {
    const from = remembered((red, black) => {
      if (red + black === 0) return { mean: NEVER, law: Law.of([[1, 0]]) };
      const [says, deals] = [rule(red, black), dealer(red, black)];
      const outcomes = [];
      let mean = NEVER;
      for (const colour of [0, 1].filter((i) => [red, black][i])) {
        const [right, chance] = colour ? [says.complement, deals.complement] : [says, deals];
        const rest = from(red - 1 + colour, black - colour);
        mean = mean.plus(chance.times(right.plus(rest.mean)));
        outcomes.push(
          ...Law.shifted(rest.law, chance.number * right.number, 1),
          ...Law.shifted(rest.law, chance.number * right.complement.number, 0),
        );
      }
      return { mean, law: Law.of(outcomes) };
    });
    function round() {
      let [red, black, points] = [n, n, 0];
      while (red + black) {
        const [guess, card] = [rule, dealer].map((player) => Chance.toss(player(red, black)));
        points += guess === card;
        card ? red-- : black--;
      }
      return points;
    }
    return { ...from(n, n), round };
  }

  /** The deck, the card last turned, and the path of the deal so far. */
  function picture(n, left, turns) {
    const SIDE = 132,
      X = 182,
      Y = 8,
      unit = SIDE / n,
      last = turns.at(-1);
    const point = ([red, black]) => [X + red * unit, Y + SIDE - black * unit];
    const lines = Array.from(
      { length: n + 1 },
      (_, i) => `M${X + i * unit} ${Y}v${SIDE}M${X} ${Y + i * unit}h${SIDE}`,
    );
    const step = ({ from, to, right }) =>
      svg("path", { class: `step ${right ? "right" : "wrong"}`, d: `M${point(from)}L${point(to)}` });
    const depth = Math.min(left[0] + left[1], 4),
      [cx, cy] = point(left);
    const points = turns.filter(({ right }) => right).length;
    return Draw.picture(
      162,
      `The path of the deal, after ${turns.length} of ${2 * n} cards`,
      [34, 114].map((x) => at(x, 58, 1, Draw.blank("place"))),
      Array.from({ length: depth }, (_, i) => at(34 + 1.5 * i, 58 - 1.5 * i, 1, Draw.back())),
      turns.length > 1 && at(114, 58, 1, Draw.suit(COLOURS[turns.at(-2).card])),
      !!last && at(114, 58, 1, Draw.turning(Draw.suit(COLOURS[last.card]))),
      text(35, 122, `${left[0]} red`),
      text(35, 138, `${left[1]} black`),
      !!last && text(114, 122, last.right ? "✓ Right" : "✗ Wrong", last.right ? "right" : "wrong"),
      !!last && text(114, 138, `${points} of ${turns.length}`),
      svg("path", { class: "grid", d: lines.join("") }),
      svg("path", { class: "axis", d: `M${point([0, 0])}L${point([n, n])}` }),
      turns.map(step),
      svg("circle", { class: "latest", cx, cy, r: 4 }),
      text(X + SIDE / 2, 157, "red cards left"),
      svg(
        "g",
        { transform: `translate(${X - 8} ${Y + SIDE / 2}) rotate(-90)` },
        text(0, 0, "black cards left"),
      ),
    );
  }

  function turn(game, left, turns, news) {
    const { n, dealer, best } = game,
      over = left[0] + left[1] === 0;
    const prompt = over
      ? "Guess to begin a new deck."
      : `Left: ${left[0]} red, ${left[1]} black. Your guess?`;
    table.ask(picture(n, left, turns), `${news} ${prompt}`, ["Red", "Black"], (guess) => {
      const [from, past] = over ? [[n, n], []] : [left, turns];
      const [card, advice] = [dealer, best].map((player) => Number(!Chance.toss(player(...from))));
      const to = from.map((count, colour) => count - (colour === card));
      const now = [...past, { from, to, card, right: guess === card, rival: advice === card }];
      if (to[0] + to[1] === 0) {
        const [mine, rival] = ["right", "rival"].map((who) => now.filter((one) => one[who]).length);
        table.byHand.record(mine);
        table.byHand.show(`On the last deck you scored ${mine} of ${2 * n}, and best play scored ${rival}. `);
      }
      turn(game, to, now, `${guess === card ? "Right" : "Wrong"}: the card was ${COLOURS[card]}.`);
    });
  }

  const size = Table.menu(
    "size",
    Object.keys(decks).map((n) => [n, `${n} red, ${n} black`]),
    initial,
  );
  const order = Table.menu("order", [
    ["shuffled", "Shuffled"],
    ["stacked", "Stacked"],
  ]);
  const choice = Table.menu(
    "rule",
    Object.entries(RULES).map(([key, [, name]]) => [key, name]),
  );
  const about = Draw.html("p", {});
  table.strategy.append(Table.labelled("Guessing rule", choice), about);

  function current() {
    const stacked = order.value === "stacked",
      value = Ratio.of(decks[size.value][order.value]);
    return {
      n: Number(size.value),
      stacked,
      value,
      dealer: stacked ? tossed : shuffled,
      best: stacked ? race : majority,
    };
  }

  function assess() {
    const { n, stacked, value, dealer } = current(),
      [rule, , description] = RULES[choice.value];
    const opponent = stacked ? table.against.value : "chance";
    const played = match(rule, opponent === "reply" ? bestReply(rule) : dealer, n);
    const how = "A best reply knows your rule, and stacks the deck against it.";
    about.textContent = description;
    table.assess({ value, match: played, opponent, how });
  }

  function begin() {
    const game = current();
    const opponent = game.stacked
      ? "In play by hand, your opponent stacks the deck as well as he can: while both colours last, he picks each card by tossing a coin."
      : "The deck is shuffled, so your only opponent is chance.";
    table.rules.textContent = `Guess the colour of each card, for a point. One deck is a round. ${opponent} The path is solid where you were right, and dotted where you were wrong.`;
    table.byHand.reset({
      ...match(game.best, game.dealer, game.n),
      mean: game.value,
      meaning: "the mean score of best play",
      whose: "best play",
    });
    turn(game, [game.n, game.n], [], "A new deck.");
  }

  choice.onchange = assess;
  table.setUp({ Deck: size, Order: order }, begin, assess);
});
