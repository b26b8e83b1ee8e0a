titles: {visits: Visits to @label}
methods: {visits: Add up the chances of being in @label at each @unit up to @count.}
asks: {visits: Find the expected number of visits to @label., with-until: Count up to @unit @typed.}
mistakes: {last-time-left-out: The last @unit was not counted.}
mistake-names: {last-time-left-out: last time left out}
