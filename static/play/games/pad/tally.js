// Adding up, and no more: the server said what each hand is worth, and when a game ends.
export function tally(game, writes) {
  let { hands, firstDealer, settled, offered } = game;
  for (const write of writes.filter((write) => write.game === game.id)) {
    const { action, score } = write;
    if (action === "dealer") firstDealer = write.seat;
    else if (action === "hand" || action === "undo")
      hands = hands.slice(0, write.number - 1).concat(write.scored || []);
    else if (action === "totals" && game.confirms) offered = { score, doubt: "" };
    else if (action === "withdraw") [settled, offered] = [offered ? settled : null, null];
    else if (score) [settled, offered] = [{ score, own: action !== "confirm" }, null];
  }

  const { target, hands: length, cap, floor, needsWinner } = game.end;
  let [score, counted, deals, finished] = [game.start, 0, 0, false];
  const lines = hands.map((hand) => {
    if (finished) return { ...hand, score: null };
    score = score.map((held, side) =>
      Math.min(held + hand.points[side], cap === null ? Infinity : cap),
    );
    counted += hand.counts;
    deals += hand.dealMoves;
    const best = Math.max(...score);
    const level = score.filter((points) => points === best).length > 1 && best !== cap;
    const reached =
      (target && best >= target) ||
      (floor && Math.min(...score) <= -floor) ||
      (length && counted >= length);
    finished = Boolean(reached) && !(needsWinner && level);
    return { ...hand, score };
  });

  return {
    lines,
    counted,
    deals,
    settled,
    offered,
    score: (offered || settled || { score }).score,
    finished: finished || Boolean(settled),
    dealer: firstDealer === null ? null : (firstDealer + deals) % game.names.length,
  };
}
