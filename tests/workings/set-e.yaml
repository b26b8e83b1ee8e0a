# Model-written and model-labelled, with no sight of the manual or the code. See corpus.py.
- name: e01.txt
  about: "Tidy student, Bayes' rule with total probability; right."
  calculations: [5, 7, 8, 9, 11, 12]
  mistake: null
  problem: |
    title: Screening test
    variables:
      D: {table: 0.03}
      T:
        given: [D]
        table:
          true: 0.92
          false: 0.07
    questions:
      - P(D=true | T=true)
  working: |
    Exercise 1
    We want the probability of the disease given a positive test. By Bayes' rule,
    P(D|T) = P(T|D) P(D) / P(T)

    P(not D) = 1 - 0.03 = 0.97
    P(T) = P(T|D)P(D) + P(T|not D)P(not D)
         = 0.92 x 0.03 + 0.07 x 0.97
         = 0.0276 + 0.0679
         = 0.0955

    P(D|T) = 0.0276 / 0.0955 = 0.289
    So even after a positive test the chance of being ill is only about 29%.

- name: e02.txt
  about: "Russell-and-Norvig enumeration with alpha; uses P(a|¬f,s) = 0.6 again where its complement 0.4 is needed."
  calculations: [4, 5, 6, 8, 9, 10, 12]
  mistake: 8
  problem: |
    title: Smoke detector
    variables:
      F: {table: 0.1}
      S: {table: 0.3}
      A:
        given: [F, S]
        table:
          true true: 0.95
          true false: 0.85
          false true: 0.6
          false false: 0.02
      C:
        given: [A]
        table:
          true: 0.8
          false: 0.1
    questions:
      - P(F | C=true)
  working: |
    P(F | c) = α P(F) Σ_s P(s) Σ_a P(a|F,s) P(c|a)

    Case f:
      s:  0.95×0.8 + 0.05×0.1 = 0.765
      ¬s: 0.85×0.8 + 0.15×0.1 = 0.695
      P(f, c) = 0.1 × (0.3×0.765 + 0.7×0.695) = 0.0716
    Case ¬f:
      s:  0.6×0.8 + 0.6×0.1 = 0.54
      ¬s: 0.02×0.8 + 0.98×0.1 = 0.114
      P(¬f, c) = 0.9 × (0.3×0.54 + 0.7×0.114) = 0.21762

    P(F | c) = α⟨0.0716, 0.21762⟩ ≈ ⟨0.248, 0.752⟩

- name: e03.md
  about: "CS188 variable elimination with Markdown factor tables; right."
  calculations: [9, 10, 16, 17, 19, 21, 22]
  mistake: null
  problem: |
    title: Late for class
    variables:
      R: {table: 0.25}
      T:
        given: [R]
        table:
          true: 0.7
          false: 0.2
      L:
        given: [T]
        table:
          true: 0.6
          false: 0.15
    questions:
      - P(R | L=true)
  working: |
    ## Q3: P(R | +l)

    Initial factors: P(R), P(T|R), P(+l|T). The only hidden variable is T.

    **Eliminate T:** f1(R, +l) = sum_t P(t|R) P(+l|t)

    | R | f1(R, +l) |
    |---|---|
    | +r | 0.7 * 0.6 + 0.3 * 0.15 = 0.465 |
    | -r | 0.2 * 0.6 + 0.8 * 0.15 = 0.24 |

    **Join on R:** f2(R, +l) = P(R) f1(R, +l)

    | R | f2(R, +l) |
    |---|---|
    | +r | 0.11625 |
    | -r | 0.18 |

    Normalize with Z = 0.11625 + 0.18 = 0.29625:

    - P(+r | +l) = **0.392**
    - P(-r | +l) = **0.608**

- name: e04.txt
  about: "Italian student, two symptoms; multiplies the marginals of the two symptoms as if they were independent."
  calculations: [3, 4, 6, 7, 8, 9]
  mistake: 8
  problem: |
    title: Influenza
    lang: it
    variables:
      I: {table: 0.15}
      F:
        given: [I]
        table:
          true: 0.8
          false: 0.1
      T:
        given: [I]
        table:
          true: 0.7
          false: 0.25
    questions:
      - P(I=true | F=true, T=true)
  working: |
    Esercizio 2
    Applico Bayes: P(I|F,T) = P(F,T|I)·P(I) / P(F,T)
    P(F,T|I) = P(F|I)·P(T|I) = 0,8·0,7 = 0,56
    numeratore: 0,56·0,15 = 0,084
    Per il denominatore:
    P(F) = 0,8·0,15 + 0,1·0,85 = 0,205
    P(T) = 0,7·0,15 + 0,25·0,85 = 0,3175
    P(F,T) = P(F)·P(T) = 0,205·0,3175 = 0,0651
    quindi P(I|F,T) = 0,084/0,0651 ≈ 1,29
    (viene maggiore di 1?? non ho tempo di ricontrollare)

- name: e05.tex
  about: "Lecturer's LaTeX align solution on explaining away; right."
  calculations: [4, 5, 6, 10, 11]
  mistake: null
  problem: |
    title: Server outage
    variables:
      H: {table: 0.05}
      N: {table: 0.2}
      O:
        given: [H, N]
        table:
          true true: 0.98
          true false: 0.9
          false true: 0.5
          false false: 0.01
    questions:
      - P(H=true | O=true)
      - P(H=true | O=true, N=true)
  working: |
    \paragraph{Solution.} (a) Since $H$ and $N$ are marginally independent,
    \begin{align*}
    P(h, o) &= P(h) \sum_{n} P(n)\, P(o \mid h, n) \\
            &= 0.05\,(0.2 \cdot 0.98 + 0.8 \cdot 0.9) = 0.0458 \\
    P(\neg h, o) &= 0.95\,(0.2 \cdot 0.5 + 0.8 \cdot 0.01) = 0.1026 \\
    P(h \mid o) &= \frac{0.0458}{0.0458 + 0.1026} \approx 0.309.
    \end{align*}
    (b) The factor $P(n)$ cancels, leaving
    \begin{align*}
    P(h \mid o, n) &= \frac{0.05 \cdot 0.98}{0.05 \cdot 0.98 + 0.95 \cdot 0.5} \\
                   &= \frac{0.049}{0.524} \approx 0.094.
    \end{align*}
    The network fault explains the outage away.

- name: e06.txt
  about: "Thrun-style Bayes filter with bel and eta; right."
  calculations: [2, 3, 4, 5, 6, 7, 10, 11, 12, 13, 14, 15]
  mistake: null
  problem: |
    title: Robot and hatch
    variables:
      U: {values: [push, wait]}
      X:
        values: [open, closed]
        given: [X(t-1), U]
        prior: [0.4, 0.6]
        table:
          open push: 1.0
          open wait: 0.9
          closed push: 0.7
          closed wait: 0.0
      Z:
        values: [open, closed]
        given: [X]
        table:
          open: 0.75
          closed: 0.15
    questions:
      - P(X2 | U1=wait, U2=push, Z1=closed, Z2=open)
  working: |
    t=1, u1 = wait, z1 = closed
    bel_bar(open) = 0.9*0.4 + 0*0.6 = 0.36
    bel_bar(closed) = 0.1*0.4 + 1*0.6 = 0.64
    bel(open) = eta * 0.25 * 0.36 = eta * 0.09
    bel(closed) = eta * 0.85 * 0.64 = eta * 0.544
    eta = 1/0.634 = 1.577
    bel(X1) = (0.142, 0.858)

    t=2, u2 = push, z2 = open
    bel_bar(open) = 1*0.142 + 0.7*0.858 = 0.7426
    bel_bar(closed) = 0.3*0.858 = 0.2574
    bel(open) = eta * 0.75 * 0.7426 = eta * 0.5570
    bel(closed) = eta * 0.15 * 0.2574 = eta * 0.0386
    eta = 1/0.5956 = 1.679
    bel(X2) = (0.935, 0.065)

- name: e07.txt
  about: "Hurried student, lower case and no leading zeros; decimal slip in .65*.08 (.52 for .052)."
  calculations: [2, 3, 4, 5, 6]
  mistake: 3
  problem: |
    title: Chain of three
    variables:
      A: {table: 0.35}
      B:
        given: [A]
        table:
          true: 0.6
          false: 0.08
      C:
        given: [B]
        table:
          true: 0.9
          false: 0.3
    questions:
      - P(C=true)
      - P(B=true | C=true)
  working: |
    need p(b) first
    p(a,b) = .35*.6 = .21
    p(~a,b) = .65*.08 = .52
    p(b) = .73, p(~b) = .27
    p(c) = .73*.9 + .27*.3 = .657+.081 = .738
    p(b|c) = .657/.738 = .89

- name: e08.md
  about: "Markdown answers on structure; the Markov blanket leaves out the co-parent."
  calculations: [3, 4, 5, 7, 9, 10]
  mistake: 7
  problem: |
    title: Five-node network
    variables:
      A: {table: 0.4}
      B: {table: 0.15}
      C:
        given: [A]
        table:
          true: 0.7
          false: 0.2
      D:
        given: [B, C]
        table:
          true true: 0.9
          true false: 0.6
          false true: 0.45
          false false: 0.05
      E:
        given: [D]
        table:
          true: 0.8
          false: 0.35
    questions:
      - independent A, B
      - independent A, B | E
      - independent A, E | D
      - blanket C
      - parameters
  working: |
    # Sheet 4, problem 2

    1. A ⊥ B: **yes**. The only path, A → C → D ← B, has an unobserved collider at D.
    2. A ⊥ B | E: **no**, because E is a descendant of the collider and opens it.
    3. A ⊥ E | D: **yes**, the chain C → D → E is blocked at D.
    4. C has parent A and child D, so
       MB(C) = {A, D}
    5. Counting one number for each CPT row:
       - network: 1 + 1 + 2 + 4 + 2 = 10
       - full joint: 2^5 - 1 = 31

- name: e09.tex
  about: "Italian lecturer in LaTeX with {,} decimals and a three-valued cause; right."
  calculations: [4, 7, 8, 9]
  mistake: null
  problem: |
    title: Tre fornitori
    lang: it
    variables:
      F: {values: [a, b, c], table: [0.5, 0.35, 0.15]}
      D:
        given: [F]
        table:
          a: 0.02
          b: 0.04
          c: 0.1
    questions:
      - P(F | D=true)
  working: |
    \textbf{Soluzione.} Per il teorema della probabilità totale
    \[ P(d) = \sum_{f} P(d \mid F=f)\,P(F=f) \]
    e quindi
    \[ P(d) = 0{,}02 \cdot 0{,}5 + 0{,}04 \cdot 0{,}35 + 0{,}1 \cdot 0{,}15 = 0{,}039. \]
    Dalla regola di Bayes si ottiene
    \begin{align*}
    P(F=a \mid d) &= \frac{0{,}010}{0{,}039} \simeq 0{,}256 \\
    P(F=b \mid d) &= \frac{0{,}014}{0{,}039} \simeq 0{,}359 \\
    P(F=c \mid d) &= \frac{0{,}015}{0{,}039} \simeq 0{,}385
    \end{align*}

- name: e10.tex
  about: "Koller-style elimination with tau factors in LaTeX; the prior on D is dropped when D is summed out."
  calculations: [5, 6, 7, 8, 12, 13, 15, 16]
  mistake: 5
  problem: |
    title: Exam and letter
    variables:
      D: {table: 0.45}
      I: {table: 0.3}
      G:
        given: [D, I]
        table:
          true true: 0.6
          true false: 0.1
          false true: 0.9
          false false: 0.4
      L:
        given: [G]
        table:
          true: 0.85
          false: 0.2
    questions:
      - P(I | L=true)
  working: |
    Write $x^1$ for true and $x^0$ for false. We use the ordering $D, G$.

    Eliminating $D$ produces $\tau_1(G, I)$:
    \begin{align*}
    \tau_1(g^1, i^1) &= 0.6 + 0.9 = 1.5 \\
    \tau_1(g^0, i^1) &= 0.4 + 0.1 = 0.5 \\
    \tau_1(g^1, i^0) &= 0.1 + 0.4 = 0.5 \\
    \tau_1(g^0, i^0) &= 0.9 + 0.6 = 1.5
    \end{align*}
    Next, $\tau_2(I) = \sum_G \tau_1(G, I) P(l^1 \mid G)$:
    \begin{align*}
    \tau_2(i^1) &= 1.5 \times 0.85 + 0.5 \times 0.2 = 1.375 \\
    \tau_2(i^0) &= 0.5 \times 0.85 + 1.5 \times 0.2 = 0.725
    \end{align*}
    Multiplying by the prior gives $\tilde P(i^1) = 0.4125$ and $\tilde P(i^0) = 0.5075$, so
    \[ P(i^1 \mid l^1) = 0.4125 / 0.92 \approx 0.448, \qquad P(i^0 \mid l^1) \approx 0.552. \]

- name: e11.md
  about: "Darwiche-style table of instantiations for MPE and MAP; right."
  calculations: [7, 8, 9, 10, 12, 16, 17, 19]
  mistake: null
  problem: |
    title: Condition and test
    variables:
      S: {table: 0.55}
      C:
        given: [S]
        table:
          true: 0.3
          false: 0.45
      T:
        given: [C]
        table:
          true: 0.7
          false: 0.4
    questions:
      - mpe | T=true
      - map C | T=true
  working: |
    ### MPE and MAP for e: T = true

    Each row is Pr(s, c, e) = θ_s · θ_c|s · θ_t|c.

    | S | C | product | Pr(S, C, e) |
    |---|---|---|---|
    | true | true | .55 × .3 × .7 | .1155 |
    | true | false | .55 × .7 × .4 | .1540 |
    | false | true | .45 × .45 × .7 | .14175 |
    | false | false | .45 × .55 × .4 | .0990 |

    The MPE is S = true, C = false, with Pr(mpe, e) = .154.

    For MAP we sum out S first:

    Pr(C = true, e) = .1155 + .14175 = .25725
    Pr(C = false, e) = .154 + .099 = .253

    Hence the MAP instantiation is C = true, which is not the projection of the MPE.

- name: e12.txt
  about: "Italian student filtering with vectors; skips the prediction step on day 2."
  calculations: [2, 3, 4, 7, 8, 9, 10]
  mistake: 7
  problem: |
    title: Pioggia e ombrello
    lang: it
    variables:
      R:
        given: [R(t-1)]
        prior: [0.4, 0.6]
        table:
          true: 0.8
          false: 0.35
      O:
        given: [R]
        table:
          true: 0.85
          false: 0.1
    questions:
      - P(R2 | O1=true, O2=false)
  working: |
    Giorno 1 (ombrello visto)
    predizione: P(R1) = <0,8; 0,2>·0,4 + <0,35; 0,65>·0,6 = <0,53; 0,47>
    aggiornamento: P(R1|o1) = α <0,85·0,53; 0,1·0,47> = α <0,4505; 0,047>
    = <0,906; 0,094>

    Giorno 2 (niente ombrello)
    P(R2|o1,¬o2) = α <0,15·0,906; 0,9·0,094>
    = α <0,1359; 0,0846>
    = <0,616; 0,384>
    La probabilità che piova il secondo giorno è circa 0,62.

- name: e13.txt
  about: "Student who works in exact fractions with primes for negation; right."
  calculations: [3, 4, 5, 7, 8]
  mistake: null
  problem: |
    title: Biased coin
    variables:
      B: {table: 0.25}
      H:
        given: [B]
        table:
          true: 0.8
          false: 0.5
      K:
        given: [B]
        table:
          true: 0.6
          false: 0.2
    questions:
      - P(B=true | H=true, K=false)
  working: |
    H and K are independent given B. I write B' for "not B".

    P(B ∩ H ∩ K') = (1/4)(4/5)(2/5) = 2/25
    P(B' ∩ H ∩ K') = (3/4)(1/2)(4/5) = 3/10
    P(H ∩ K') = 4/50 + 15/50 = 19/50

    P(B | H ∩ K') = (4/50) / (19/50) = 4/19
    Answer: 4/19 (about 0.21)

- name: e14.txt
  about: "CS188 plain-text elimination; reads the +b,-c row of the table for -b,+c."
  calculations: [4, 5, 6, 7, 10, 11, 13, 14, 15, 16]
  mistake: 5
  problem: |
    title: Diamond
    variables:
      A: {table: 0.6}
      B:
        given: [A]
        table:
          true: 0.3
          false: 0.75
      C:
        given: [A]
        table:
          true: 0.8
          false: 0.1
      D:
        given: [B, C]
        table:
          true true: 0.95
          true false: 0.7
          false true: 0.4
          false false: 0.05
    questions:
      - P(A | D=true)
  working: |
    Query P(A|+d). Order: C, B

    f1(A,B,+d) = sum_c P(c|A) P(+d|B,c)
    f1(+a,+b) = (0.8)(0.95) + (0.2)(0.7) = 0.9
    f1(+a,-b) = (0.8)(0.7) + (0.2)(0.05) = 0.57
    f1(-a,+b) = (0.1)(0.95) + (0.9)(0.7) = 0.725
    f1(-a,-b) = (0.1)(0.4) + (0.9)(0.05) = 0.085

    f2(A,+d) = sum_b P(b|A) f1(A,b,+d)
    f2(+a) = (0.3)(0.9) + (0.7)(0.57) = 0.669
    f2(-a) = (0.75)(0.725) + (0.25)(0.085) = 0.565

    P(+a,+d) = 0.6 * 0.669 = 0.4014
    P(-a,+d) = 0.4 * 0.565 = 0.226
    P(+a|+d) = 0.4014/0.6274 = 0.640
    P(-a|+d) = 0.360

- name: e15.md
  about: "Italian Markdown notes with V/F values, a joint entry, a marginal and a parameter count; right."
  calculations: [6, 10, 11, 13, 14]
  mistake: null
  problem: |
    title: Auto che non parte
    lang: it
    variables:
      B: {table: 0.9}
      C: {table: 0.8}
      M:
        given: [B, C]
        table:
          true true: 0.97
          true false: 0.05
          false true: 0.1
          false false: 0.0
      R:
        given: [B]
        table:
          true: 0.95
          false: 0.02
    questions:
      - P(B=true, C=false, M=false, R=true)
      - P(M=true)
      - parameters
  working: |
    ## Esercitazione 5

    **a)** Regola della catena:

    P(B=V, C=F, M=F, R=V) = P(B=V) P(C=F) P(M=F | B=V, C=F) P(R=V | B=V)
    = 0,9 × 0,2 × 0,95 × 0,95 = **0,16245**

    **b)** R è una foglia non osservata e si può ignorare.

    P(M=V) = 0,72 × 0,97 + 0,18 × 0,05 + 0,08 × 0,1 + 0,02 × 0
    = 0,6984 + 0,009 + 0,008 = **0,7154**

    **c)** Parametri della rete: 1 + 1 + 4 + 2 = 8
    Per la congiunta completa ne servirebbero 2^4 − 1 = 15.

- name: e16.txt
  about: "Wordy student with full variable names; adds the two likelihoods without weighting by the prior for the denominator."
  calculations: [2, 3, 5, 6, 7]
  mistake: 5
  problem: |
    title: Spam filter
    variables:
      Spam: {table: 0.3}
      Link:
        given: [Spam]
        table:
          true: 0.75
          false: 0.2
    questions:
      - P(Spam=true | Link=true)
  working: |
    From the tables, P(Spam) = 0.3, P(Link | Spam) = 0.75 and P(Link | no Spam) = 0.2.
    The probability that a message is spam and has a link is 0.3 * 0.75 = 0.225.
    The probability that it is not spam and has a link is 0.7 * 0.2 = 0.14.
    Adding the two likelihoods for the denominator,
    P(Link) = 0.75 + 0.2 = 0.95.
    Therefore P(Spam | Link) = 0.225 / 0.95 = 0.237,
    i.e. roughly 24% of the messages with a link are spam.

- name: e17.tex
  about: "Lecturer's forward algorithm in LaTeX with unnormalised alphas; right."
  calculations: [2, 4, 5, 6, 7, 9, 10]
  mistake: null
  problem: |
    title: Machine wear
    variables:
      X:
        values: [ok, worn]
        given: [X(t-1)]
        prior: [0.8, 0.2]
        table:
          ok: 0.85
          worn: 0.1
      Y:
        values: [quiet, noisy]
        given: [X]
        table:
          ok: 0.9
          worn: 0.3
    questions:
      - P(X2 | Y1=quiet, Y2=noisy)
  working: |
    Let $\alpha_t(x) = P(X_t = x, y_{1:t})$. One step from the prior,
    $P(X_1 = \text{ok}) = 0.8 \times 0.85 + 0.2 \times 0.1 = 0.7$. Then
    \begin{eqnarray*}
    \alpha_1(\text{ok}) &=& 0.7 \times 0.9 = 0.63 \\
    \alpha_1(\text{worn}) &=& 0.3 \times 0.3 = 0.09 \\
    \alpha_2(\text{ok}) &=& 0.1 \times (0.63 \times 0.85 + 0.09 \times 0.1) = 0.05445 \\
    \alpha_2(\text{worn}) &=& 0.7 \times (0.63 \times 0.15 + 0.09 \times 0.9) = 0.12285
    \end{eqnarray*}
    The likelihood of the observations is $P(y_{1:2}) = 0.1773$, and so
    \[ \mathbf{P}(X_2 \mid y_{1:2}) = (0.307,\ 0.693). \]

- name: e18.txt
  about: "Italian student, enumeration of four terms; adds two of them wrongly (0,151 for 0,141)."
  calculations: [2, 3, 4, 5, 7, 8, 9, 10]
  mistake: 8
  problem: |
    title: Ritardo del treno
    lang: it
    variables:
      S: {table: 0.1}
      N: {table: 0.25}
      R:
        given: [S, N]
        table:
          true true: 0.9
          true false: 0.8
          false true: 0.6
          false false: 0.12
    questions:
      - P(N=true | R=true)
  working: |
    Elenco i casi con R vero:
    P(s, n, r) = 0,1 * 0,25 * 0,9 = 0,0225
    P(s, -n, r) = 0,1 * 0,75 * 0,8 = 0,06
    P(-s, n, r) = 0,9 * 0,25 * 0,6 = 0,135
    P(-s, -n, r) = 0,9 * 0,75 * 0,12 = 0,081
    sommo su S
    P(n, r) = 0,0225 + 0,135 = 0,1575
    P(-n, r) = 0,06 + 0,081 = 0,151
    alfa = 1/(0,1575 + 0,151) = 3,2415
    P(n | r) = 3,2415 * 0,1575 = 0,51

- name: e19.txt
  about: "Student using 0/1 values, with a d-separation answer first; right."
  calculations: [2, 5, 6, 7, 8, 10, 11]
  mistake: null
  problem: |
    title: Fork with a tail
    variables:
      A: {table: 0.2}
      B:
        given: [A]
        table:
          true: 0.65
          false: 0.3
      C:
        given: [A]
        table:
          true: 0.9
          false: 0.25
      D:
        given: [C]
        table:
          true: 0.5
          false: 0.1
    questions:
      - independent B, D | A
      - P(D=true | B=true)
  working: |
    (i) the only path is B <- A -> C -> D and A is observed
    => B and D are independent given A

    (ii)
    P(B=1) = 0.2*0.65 + 0.8*0.3 = 0.37
    P(A=1|B=1) = 0.13/0.37 = 0.3514
    P(A=0|B=1) = 0.6486
    P(C=1|B=1) = 0.9*0.3514 + 0.25*0.6486 = 0.4784
    P(D=1|B=1) = P(D=1|C=1)P(C=1|B=1) + P(D=1|C=0)P(C=0|B=1)
               = 0.5*0.4784 + 0.1*0.5216
               = 0.291   <-- answer

- name: e20.md
  about: "Markdown with inline maths; the evidence is W false but the student uses P(w | ...) for the positive value."
  calculations: [5, 6, 10, 11, 13, 15]
  mistake: 10
  problem: |
    title: Dry lawn
    variables:
      S: {values: [dry, wet, mild], table: [0.45, 0.2, 0.35]}
      R:
        given: [S]
        table:
          dry: 0.1
          wet: 0.7
          mild: 0.4
      W:
        given: [R]
        table:
          true: 0.9
          false: 0.25
    questions:
      - P(R | W=false)
  working: |
    **Goal:** $P(R \mid \neg w)$

    First marginalise the season:

    - $P(r) = 0.45 \cdot 0.1 + 0.2 \cdot 0.7 + 0.35 \cdot 0.4 = 0.325$
    - $P(\neg r) = 0.675$

    Then bring in the evidence:

    - $P(r, \neg w) = 0.325 \cdot 0.9 = 0.2925$
    - $P(\neg r, \neg w) = 0.675 \cdot 0.25 = 0.16875$

    $$P(r \mid \neg w) = \frac{0.2925}{0.46125} \approx 0.634$$

    and $P(\neg r \mid \neg w) \approx 0.366$.

