/** A server that takes everybody, and tells the service nothing. */
export class Lobby {
  isLobby = true;
  isUp = true;
  arenas = [];

  constructor(public name) {}

  lookUp = async () => ({});
  refuses = () => false;
  enter() {}
  leave() {}
}
