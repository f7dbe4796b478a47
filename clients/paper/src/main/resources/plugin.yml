name: Quelea
version: "${project.version}"
description: "${project.description}"
main: quelea.paper.QueleaPaper
# The lowest that exists. Servers before 1.13 ignore it.
api-version: "1.13"
softdepend: [PlaceholderAPI, BedWars1058, BedWars2023]
