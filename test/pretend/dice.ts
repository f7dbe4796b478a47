import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';

/** Gives a function like `Math.random`, which gives the same numbers again for the same seed. */
export function seeded(seed) {
  const generator = xoroshiro128plus(seed);
  generator.jump();
  return () => uniformFloat64(generator);
}

export class Dice {
  constructor(private random) {}

  chance = (probability) => this.random() < probability;

  between = (least, most) => Math.round(least + this.random() * (most - least));

  pick = (list) => list[Math.floor(this.random() * list.length)];

  /** Picks a key of `weights`, each as often as its weight says. */
  weighted = (weights) => this.pick(Object.entries(weights).flatMap(([key, weight]) => Array(weight).fill(key)));

  uuid() {
    const digit = () => this.pick('0123456789abcdef');
    return 'xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx'.replaceAll('x', digit);
  }
}
