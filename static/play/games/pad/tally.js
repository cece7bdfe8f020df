// Adding up, and no more: the server said what each hand is worth, and when a game ends.
export function tally(game, writes) {
  let { hands, firstDealer, settled, offered } = game;
  for (const write of writes.filter((write) => write.game === game.id)) {
    const { action, score, winner } = write;
    if (action === "dealer") firstDealer = write.seat;
    else if (action === "hand" || action === "undo")
      hands = hands.slice(0, write.number - 1).concat(write.scored || []);
    else if (action === "totals" && game.confirms) offered = { score, winner, doubt: "" };
    else if (action === "withdraw") [settled, offered] = [offered ? settled : null, null];
    else if (score) [settled, offered] = [{ score, winner, own: action !== "confirm" }, null];
  }

  const { target, hands: length, cap, floor, needsWinner, decidingHand } = game.end;
  let [score, counted, deals, finished] = [game.start, 0, 0, false];
  let contenders = []; // the level sides, once only a deciding hand is left to play
  const lines = hands.map((hand) => {
    if (finished) return { ...hand, score: null };
    deals += hand.dealMoves;
    if (contenders.length && hand.hand.outcome !== "penalty") {
      contenders = leaders(hand.points, contenders);
      finished = contenders.length === 1;
      return { ...hand, text: `${hand.text} (deciding hand)`, score };
    }
    score = score.map((held, side) =>
      Math.min(held + hand.points[side], cap === null ? Infinity : cap),
    );
    counted += hand.counts;
    const best = Math.max(...score);
    const undecided = leaders(score).length > 1 && (decidingHand || (needsWinner && best !== cap));
    const reached =
      (target && best >= target) ||
      (floor && Math.min(...score) <= -floor) ||
      (length && counted >= length);
    finished = Boolean(reached) && !undecided;
    contenders = reached && decidingHand ? leaders(score) : [];
    return { ...hand, score };
  });

  return {
    lines,
    counted,
    deals,
    settled,
    offered,
    contenders,
    score: (offered || settled || { score }).score,
    finished: finished || Boolean(settled),
    dealer: firstDealer === null ? null : (firstDealer + deals) % game.names.length,
  };
}

// The sides that have the most points, of all or `among` some.
export function leaders(points, among = [...points.keys()]) {
  const best = Math.max(...among.map((side) => points[side]));
  return among.filter((side) => points[side] === best);
}
