roles:
  present: {symbol: P(@X_@t=@label)}
  visits: {meaning: V(@label)}
