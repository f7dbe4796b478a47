apiVersion: v2
name: quelea
description: Parties for Minecraft networks on Velocity or BungeeCord
version: 0.2.0
appVersion: 0.2.0
kubeVersion: ">=1.27.0-0"
