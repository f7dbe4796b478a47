import { expect, test } from 'vitest';
import { open, playing, withGames } from '../games/arenas.ts';
import { folderOf } from './overrides.ts';
import { read } from './stage.ts';

const named = async (files) => withGames({ QUELEA_LANG_DIR: await folderOf(files) }, { size: 1 });
const commandsIn = (lines) => lines.join().match(/(?<=run_command:')[^']*/g);

test("players read the operator's name for a game when they choose, wait, play and rejoin, and buttons type the real one", async () => {
  const { partyOf, report, heard, logs } = await named({ 'messages_en.properties': 'game.BedWars=<gold>Bed Wars' });
  const [ada, bo] = await partyOf('Ada', ['Bo', { server: 'bw-1' }]);
  await report('bw-1', playing('a', 4, [bo]));

  const choices = await ada.command('/party play');
  expect([read(choices[0]), commandsIn(choices)]).toEqual([
    expect.stringContaining('[Bed Wars]'),
    ['/party play bedwars'],
  ]);
  const waiting = await ada.command('/party play bedwars');
  expect([read(waiting[0]), commandsIn(waiting)]).toEqual([
    'You are in the queue for Bed Wars, at place 1.',
    ['/party play bedwars now'],
  ]);

  await bo.disconnects();
  await heard();
  await bo.logsIn({ connectionId: 'next', server: 'lobby-1' });
  expect((await heard()).Bo).toContain('Your match of Bed Wars is still running. [Rejoin] Or type /party rejoin');
  expect(await bo.types('/party rejoin')).toContain('Taking you back to your match of Bed Wars.');

  await report('bw-2', open('a', 4));
  await ada.types('/party cancel');
  expect((await ada.types('/party play bedwars now')).join()).toContain('Found a match of Bed Wars on bw-2.');
  expect(logs.filter(({ level, key }) => level === 'warn' && key)).toEqual([]);
});

test("a game's English name holds in languages without their own, and an empty or faulty one leaves the reported name", async () => {
  const { enter, report } = await named({
    'messages_en.properties': 'game.bedwars=Bed Wars\ngame.duels=\ngame.tag=<red',
    'messages_de.properties': 'game.bedwars=Bettenkrieg',
  });
  await report('s-1', ...['bedwars', 'duels', 'tag'].map((game) => open(game, 2, [], game)));
  const choicesIn = async (locale) =>
    (await (await enter(locale, { locale })).types('/party play'))[0].match(/\[.*\]/)[0];

  expect([await choicesIn('de_AT'), await choicesIn('fr_FR')]).toEqual([
    '[Bettenkrieg] [duels] [tag]',
    '[Bed Wars] [duels] [tag]',
  ]);
});
