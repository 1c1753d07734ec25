// The workbench's page. It shows what the API says, and holds no reasoning of its own.

import { call } from './api.js';
import { startBoard } from './board.js';
import { startCard } from './card.js';
import { startClaim } from './claim.js';
import { startClock } from './clock.js';
import { byId, onClick, press } from './dom.js';
import { startFacts } from './facts.js';
import { startFinish } from './finish.js';
import { open } from './game.js';
import { startKeys } from './keys.js';
import { startLab } from './lab.js';
import { openAddress } from './link.js';
import { startNewPuzzle } from './new_puzzle.js';
import { complain } from './notice.js';
import { startPad } from './pad.js';
import { startPath } from './path.js';
import { startPlay } from './play.js';
import { startRatings } from './ratings.js';
import { startRuleChoice } from './rule_choice.js';
import { savedGames } from './saved_games.js';
import { change, settings } from './settings.js';
import { startSolve } from './solve.js';
import { startTabs } from './tabs.js';
import { startTimes } from './times.js';
import { startTruths } from './truths.js';

// examples/closed-system.txt
const FIRST_PUZZLE = '3......58.65.......9.4....15..1..7.4....7...6.......298.17...3..4.59.........2...';

function startHeader() {
  /** @param {Parameters<typeof change>[0]} changes */
  const apply = (changes) => {
    change(changes);
    document.documentElement.dataset.theme = settings.theme;
    press(byId('mute'), settings.muted);
  };
  onClick('mute', () => apply({ muted: !settings.muted }));
  onClick('theme', () => {
    const [system, other] = matchMedia('(prefers-color-scheme: dark)').matches ? ['dark', 'light'] : ['light', 'dark'];
    apply({ theme: (settings.theme || system) === system ? other : '' });
  });
  apply({});
}

async function openFirstPuzzle() {
  if (await openAddress().catch(complain)) return;
  const [latest] = savedGames();
  if (latest && (await open(latest).then(() => true, complain))) return;
  await open({ puzzle: FIRST_PUZZLE });
}

async function start() {
  startHeader();
  startTabs();
  const about = await call('about', {});
  // The board and the card go first, so that they have dropped the old step before a panel shows a new one.
  const parts = [
    startBoard,
    startCard,
    startPad,
    startKeys,
    startClock,
    startFinish,
    startFacts,
    startPlay,
    startNewPuzzle,
    startRuleChoice,
    startSolve,
    startPath,
    startRatings,
    startClaim,
    startTruths,
    startLab,
    startTimes,
  ];
  for (const startPart of parts) startPart(about);
  addEventListener('hashchange', () => openAddress().catch(complain));
  await openFirstPuzzle();
}

start().catch(complain);
