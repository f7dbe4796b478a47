// What everything is measured against: stock Express, answering a JSON POST after one round trip to the store.
import express from 'express';
import { Redis } from 'ioredis';

const redis = new Redis(process.env.REDIS_URI, { protocol: 2 });
const app = express()
  .use(express.json())
  .post('/', async (req, res) => res.json({ actorId: req.body.actorId, value: await redis.get('baseline') }));
const server = app.listen(0, '127.0.0.1', () => console.log(`listening on port ${server.address().port}`));
server.keepAliveTimeout = 0;
