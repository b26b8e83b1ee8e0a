# The lecture's robot, in the maze of Russell and Norvig's figure 15.7.
title: A robot in a maze
grid: |
  ....#.....#...#.
  ##..#.##.#.#.###
  #...#.##.....##.
  ..#...#....#....
error: eps
let: {eps: 0.2}
initial: uniform
evidence: [NSW, NS]
questions:
  - filter 1
  - filter 2
