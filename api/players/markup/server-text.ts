import { asText, element, type Markup } from './markup.ts';

/** Such as `multiplayer.disconnect.server_full`. The Minecraft client shows an unknown key as plain text. */
const TRANSLATION_KEY = /^[a-z][\w-]*(\.[\w-]+)+$/;

const withoutColourCodes = (text: string) => asText(text.replaceAll(/§.?/gsu, ''));

/** What a game server said, as the player would have read it there, but in our colours. */
export const serverText = (text: string, args: readonly string[] = []): Markup =>
  TRANSLATION_KEY.test(text)
    ? [element('lang', [text, ...args.map(withoutColourCodes)], [])]
    : [withoutColourCodes(text)];
