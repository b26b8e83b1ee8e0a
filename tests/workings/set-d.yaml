# Model-written and model-labelled, with no sight of the manual or the code. See corpus.py.
- name: d01.txt
  about: "Tidy student in Russell-and-Norvig style with angle-bracket vectors and alpha; correct."
  calculations: [4, 6, 7, 10, 12, 13, 14, 16]
  mistake: null
  problem: |
    title: Sleepy student
    states: [rested, tired]
    alphabet: [yawn, alert]
    prior: [0.6, 0.4]
    transition:
      rested: [0.8, 0.2]
      tired: [0.35, 0.65]
    emission:
      rested: [0.1, 0.9]
      tired: [0.7, 0.3]
    evidence: [yawn, yawn]
    questions:
      - filter 2
  working: |
    Exercise 3. Vectors are <rested, tired>.

    Day 1, prediction from t=0 to t=1:
    P(X1) = <0.8, 0.2> x 0.6 + <0.35, 0.65> x 0.4 = <0.62, 0.38>
    Update with the first yawn:
    P(X1 | yawn) = α <0.1, 0.7> <0.62, 0.38>
                 = α <0.062, 0.266> ≈ <0.189, 0.811>

    Day 2, prediction:
    P(X2 | e1) = <0.8, 0.2> x 0.189 + <0.35, 0.65> x 0.811 ≈ <0.435, 0.565>
    Update:
    P(X2 | e1, e2) = α <0.1, 0.7> <0.435, 0.565>
                   = α <0.0435, 0.3955>
                   ≈ <0.099, 0.901>

    So after two yawns the student is tired with probability about 90%.

- name: d02.tex
  about: "Lecturer's LaTeX solution in Rabiner notation with align environments; correct."
  calculations: [4, 5, 9, 10, 11, 12, 13, 14, 18]
  mistake: null
  problem: |
    title: Two urns
    states: [S1, S2]
    alphabet: [R, G]
    initial: [0.7, 0.3]
    transition:
      S1: [0.6, 0.4]
      S2: [0.2, 0.8]
    emission:
      S1: [0.75, 0.25]
      S2: [0.4, 0.6]
    evidence: [R, G, R]
    questions:
      - forward 3
      - likelihood
  working: |
    \paragraph{Solution.} We apply the forward procedure to $O = (R,G,R)$.
    \emph{Initialisation.}
    \begin{align*}
    \alpha_1(1) &= \pi_1 b_1(R) = 0.7 \times 0.75 = 0.525 \\
    \alpha_1(2) &= \pi_2 b_2(R) = 0.3 \times 0.4 = 0.12
    \end{align*}
    \emph{Induction.}
    \begin{align*}
    \alpha_2(1) &= \left[0.525(0.6) + 0.12(0.2)\right] 0.25 = 0.08475 \\
    \alpha_2(2) &= \left[0.525(0.4) + 0.12(0.8)\right] 0.6 = 0.1836 \\
    \alpha_3(1) &= \left[0.08475(0.6) + 0.1836(0.2)\right] 0.75 \\
                &= 0.08757 \times 0.75 \approx 0.06568 \\
    \alpha_3(2) &= \left[0.08475(0.4) + 0.1836(0.8)\right] 0.4 \\
                &= 0.18078 \times 0.4 \approx 0.07231
    \end{align*}
    \emph{Termination.}
    \[
    P(O \mid \lambda) = \sum_{i=1}^{2} \alpha_3(i) = 0.06568 + 0.07231 \approx \boxed{0.138}.
    \]

- name: d03.txt
  about: "Italian student solving the balance equations by substitution with fractions and a decimal-comma answer; correct."
  calculations: [4, 5, 6, 7, 9, 10, 11, 12, 14]
  mistake: null
  problem: |
    title: Tempo a Genova
    lang: it
    states: [sole, nuvole, pioggia]
    transition:
      sole: [1/2, 1/4, 1/4]
      nuvole: [1/3, 1/3, 1/3]
      pioggia: [1/2, 1/2, 0]
    questions:
      - stationary
  working: |
    Distribuzione stazionaria
    Chiamo s, n, p le probabilità di sole, nuvole e pioggia e impongo πP = π:

    s = 1/2 s + 1/3 n + 1/2 p
    n = 1/4 s + 1/3 n + 1/2 p
    p = 1/4 s + 1/3 n
    s + n + p = 1

    Sottraendo la seconda dalla prima: s - n = s/4, cioè n = 3/4 s
    nella terza: p = s/4 + s/4 = s/2
    s (1 + 3/4 + 1/2) = 1  =>  s = 4/9
    n = 1/3, p = 2/9

    π = (4/9; 1/3; 2/9) ≈ (0,444; 0,333; 0,222)
    La catena è irriducibile, quindi la soluzione è unica.

- name: d04.md
  about: "Markdown revision notes with Viterbi bullets and a summary trellis table; correct."
  calculations: [4, 5, 8, 9, 12, 13, 17, 18, 20]
  mistake: null
  problem: |
    title: Healthy or sick
    states: [H, S]
    alphabet: [normal, cough, fever]
    initial: [0.8, 0.2]
    transition:
      H: [0.75, 0.25]
      S: [0.4, 0.6]
    emission:
      H: [0.6, 0.3, 0.1]
      S: [0.1, 0.4, 0.5]
    evidence: [normal, fever, cough]
    questions:
      - viterbi
  working: |
    ## Viterbi: normal, fever, cough

    **Day 1**
    - v1(H) = 0.8 × 0.6 = 0.48
    - v1(S) = 0.2 × 0.1 = 0.02

    **Day 2**
    - v2(H) = max(0.48 × 0.75, 0.02 × 0.4) × 0.1 = 0.036 (from H)
    - v2(S) = max(0.48 × 0.25, 0.02 × 0.6) × 0.5 = 0.06 (from H)

    **Day 3**
    - v3(H) = max(0.027, 0.024) × 0.3 = 0.0081 (from H)
    - v3(S) = max(0.009, 0.036) × 0.4 = **0.0144** (from S)

    | state | normal | fever | cough |
    |-------|--------|-------|-------|
    | H     | 0.48   | 0.036 | 0.0081 |
    | S     | 0.02   | 0.06  | 0.0144 |

    Following the pointers back, the best path is **H → S → S**, with probability 0.0144.

- name: d05.txt
  about: "Norris-style absorption probabilities; the up and down probabilities from state 2 are swapped in its equation."
  calculations: [2, 4, 5, 7, 8, 9, 10, 12, 13]
  mistake: 5
  problem: |
    title: Gambler with uneven odds
    states: ["0", "1", "2", "3"]
    transition:
      "0": [1, 0, 0, 0]
      "1": [1/3, 0, 2/3, 0]
      "2": [0, 3/5, 0, 2/5]
      "3": [0, 0, 0, 1]
    questions:
      - absorption
  working: |
    Let h_i = P_i(hit 3). The states 0 and 3 are absorbing, so
      h_0 = 0,  h_3 = 1
    and by the Markov property
      h_1 = (1/3) h_0 + (2/3) h_2
      h_2 = (2/5) h_1 + (3/5) h_3
    Substituting,
      h_2 = (2/5)(2/3) h_2 + 3/5
      (11/15) h_2 = 3/5
    so h_2 = 9/11
    and h_1 = (2/3)(9/11) = 6/11.
    Absorption is certain, hence the ruin probabilities are
      P_1(hit 0) = 1 - 6/11 = 5/11
      P_2(hit 0) = 1 - 9/11 = 2/11

- name: d06.txt
  about: "Hurried lower-case student with no leading zeros; skips the prediction step at t=2 and weights the old belief directly."
  calculations: [3, 5, 6, 7, 8, 10, 11, 12, 13, 14]
  mistake: 10
  problem: |
    title: Server load
    states: [low, high]
    alphabet: [fast, slow]
    prior: [0.7, 0.3]
    transition:
      low: [0.9, 0.1]
      high: [0.4, 0.6]
    emission:
      low: [0.8, 0.2]
      high: [0.25, 0.75]
    evidence: [slow, fast]
    questions:
      - filter 2
  working: |
    q2 filtering
    t=1
    pred low = .7*.9+.3*.4 = .75, high = .25
    saw slow
    low: .75*.2 = .15
    high: .25*.75 = .1875
    sum .3375
    f1 = (.444, .556)
    t=2, saw fast
    low: .444*.8 = .355
    high: .556*.25 = .139
    sum .494
    f2 = (.719, .281)
    ans P(low) ~ .72

- name: d07.md
  about: "Italian Markdown notes with decimal commas, filtering then a one-step prediction; correct."
  calculations: [4, 5, 6, 7, 10, 11, 12, 13, 16, 18]
  mistake: null
  problem: |
    title: Macchina utensile
    lang: it
    states: [buona, usurata]
    alphabet: [ok, difetto]
    prior: [0.9, 0.1]
    transition:
      buona: [0.8, 0.2]
      usurata: [0.1, 0.9]
    emission:
      buona: [0.95, 0.05]
      usurata: [0.6, 0.4]
    evidence: [ok, difetto]
    questions:
      - filter 2
      - predict 3
  working: |
    # Esercizio 2 – filtraggio e predizione

    ### Passo 1 (osservo *ok*)
    - P(X1 = buona) = 0,9·0,8 + 0,1·0,1 = 0,73
    - P(X1 = usurata) = 1 − 0,73 = 0,27
    - P(X1 | ok) ∝ (0,95·0,73; 0,6·0,27) = (0,6935; 0,162)
    - normalizzando: P(X1 | ok) = (0,8106; 0,1894)

    ### Passo 2 (osservo *difetto*)
    - P(X2 = buona | e1) = 0,8106·0,8 + 0,1894·0,1 = 0,6674
    - P(X2 = usurata | e1) = 0,3326
    - P(X2 | e1, e2) ∝ (0,05·0,6674; 0,4·0,3326) = (0,0334; 0,1330)
    - quindi P(X2 | e1, e2) ≈ **(0,20; 0,80)**

    ### Predizione
    P(X3 = buona | e1, e2) = 0,20·0,8 + 0,80·0,1 = 0,24

    La macchina sarà usurata al tempo 3 con probabilità del **76%**.

- name: d08.tex
  about: "Student's LaTeX in Russell-and-Norvig style; the backward message uses the columns of the transition matrix instead of its rows."
  calculations: [3, 4, 6, 7, 10, 11, 12]
  mistake: 7
  problem: |
    title: Neighbour at home
    states: [home, away]
    alphabet: [light, dark]
    prior: [0.5, 0.5]
    transition:
      home: [0.8, 0.2]
      away: [0.4, 0.6]
    emission:
      home: [0.7, 0.3]
      away: [0.1, 0.9]
    evidence: [light, dark]
    questions:
      - smooth 1
  working: |
    \subsection*{Smoothing at $k=1$}
    First the forward message.
    \[ \mathbf{P}(X_1) = 0.5\langle 0.8, 0.2\rangle + 0.5\langle 0.4, 0.6\rangle = \langle 0.6, 0.4\rangle \]
    \[ \mathbf{f}_{1:1} = \alpha \langle 0.7, 0.1\rangle \langle 0.6, 0.4\rangle = \alpha\langle 0.42, 0.04\rangle \approx \langle 0.913, 0.087\rangle \]
    Next the backward message, for the observation \textit{dark}.
    \[ \mathbf{b}_{3:2} = \langle 1, 1\rangle \]
    \[ \mathbf{b}_{2:2} = (0.3 \times 1 \times \langle 0.8, 0.2\rangle) + (0.9 \times 1 \times \langle 0.4, 0.6\rangle) = \langle 0.60, 0.60\rangle \]
    Combining the two,
    \begin{align*}
    \mathbf{P}(X_1 \mid e_{1:2}) &= \alpha \langle 0.913, 0.087\rangle \times \langle 0.60, 0.60\rangle \\
     &= \alpha \langle 0.5478, 0.0522\rangle \\
     &\approx \langle 0.913, 0.087\rangle
    \end{align*}
    Interestingly, the second evening does not change our belief about the first.

- name: d09.md
  about: "Markdown homework squaring a matrix entry by entry; an addition slip gives 0.35 for the (B,B) entry instead of 0.37."
  calculations: [5, 6, 7, 8, 9, 10, 11, 12, 13, 17, 18, 19, 23]
  mistake: 9
  problem: |
    title: Phone brands
    states: [A, B, C]
    prior: [0.5, 0.3, 0.2]
    transition:
      A: [0.7, 0.2, 0.1]
      B: [0.3, 0.5, 0.2]
      C: [0.1, 0.3, 0.6]
    questions:
      - power 2
      - predict 2
  working: |
    ## Market shares after two years

    Entries of P², row times column:

    - P²(A,A) = 0.49 + 0.06 + 0.01 = 0.56
    - P²(A,B) = 0.14 + 0.10 + 0.03 = 0.27
    - P²(A,C) = 1 - 0.56 - 0.27 = 0.17
    - P²(B,A) = 0.21 + 0.15 + 0.02 = 0.38
    - P²(B,B) = 0.06 + 0.25 + 0.06 = 0.35
    - P²(B,C) = 1 - 0.38 - 0.35 = 0.27
    - P²(C,A) = 0.07 + 0.09 + 0.06 = 0.22
    - P²(C,B) = 0.02 + 0.15 + 0.18 = 0.35
    - P²(C,C) = 1 - 0.22 - 0.35 = 0.43

    | P² | A | B | C |
    |---|---|---|---|
    | **A** | 0.56 | 0.27 | 0.17 |
    | **B** | 0.38 | 0.35 | 0.27 |
    | **C** | 0.22 | 0.35 | 0.43 |

    Multiplying by the starting shares:

    `x2 = x0 P² = [0.438, 0.310, 0.252]`

- name: d10.txt
  about: "Rabiner-style backward pass in plain text; beta_1 uses the emission of O1 (a) instead of O2 (c)."
  calculations: [4, 7, 8, 9, 10, 13, 14, 15]
  mistake: 9
  problem: |
    title: Three symbol source
    states: [S1, S2]
    alphabet: [a, b, c]
    initial: [0.4, 0.6]
    transition:
      S1: [0.7, 0.3]
      S2: [0.45, 0.55]
    emission:
      S1: [0.5, 0.3, 0.2]
      S2: [0.1, 0.3, 0.6]
    evidence: [a, c, a]
    questions:
      - backward 1
      - likelihood
  working: |
    Backward procedure, O = a c a

    1) Initialization
    beta_3(1) = beta_3(2) = 1

    2) Induction
    beta_2(1) = 0.7*0.5*1 + 0.3*0.1*1 = 0.38
    beta_2(2) = 0.45*0.5*1 + 0.55*0.1*1 = 0.28
    beta_1(1) = 0.7*0.5*0.38 + 0.3*0.1*0.28 = 0.1414
    beta_1(2) = 0.45*0.5*0.38 + 0.55*0.1*0.28 = 0.1009

    3) Termination
    P(O|lambda) = 0.4*0.5*0.1414 + 0.6*0.1*0.1009
                = 0.02828 + 0.006054
                = 0.0343 (3 s.f.)

- name: d11.tex
  about: "Lecturer's Norris-style LaTeX for mean hitting times, with tfrac; correct."
  calculations: [2, 4, 5, 6, 9, 10, 11, 12]
  mistake: null
  problem: |
    title: Frog on four stones
    states: ["1", "2", "3", "4"]
    transition:
      "1": [0, 1/2, 1/2, 0]
      "2": [1/3, 0, 1/3, 1/3]
      "3": [1/4, 1/4, 0, 1/2]
      "4": [0, 0, 1, 0]
    questions:
      - hitting 4
  working: |
    \begin{solution}
    Write $k_i = \mathbb{E}_i(\text{time to hit } 4)$. Clearly $k_4 = 0$, and conditioning on the first jump,
    \begin{align}
    k_1 &= 1 + \tfrac12 k_2 + \tfrac12 k_3, \\
    k_2 &= 1 + \tfrac13 k_1 + \tfrac13 k_3, \\
    k_3 &= 1 + \tfrac14 k_1 + \tfrac14 k_2.
    \end{align}
    Use (3) to eliminate $k_3$ from (1) and (2):
    \[ 7k_1 - 5k_2 = 12, \qquad 11k_2 - 5k_1 = 16. \]
    Hence $52 k_1 = 212$, so that
    \[ k_1 = \frac{53}{13}, \quad k_2 = \frac{43}{13}, \quad k_3 = 1 + \frac{24}{13} = \frac{37}{13}. \]
    Starting from stone 1 the frog needs $53/13 \approx 4.08$ jumps on average.
    \end{solution}

- name: d12.txt
  about: "Italian Viterbi with decimal commas; the deltas are right but the path takes the best state at each time instead of following the back-pointers."
  calculations: [4, 5, 7, 8, 10, 11, 13, 14]
  mistake: 13
  problem: |
    title: Moneta truccata
    lang: it
    states: [L, T]
    alphabet: [testa, croce]
    initial: [0.6, 0.4]
    transition:
      L: [0.8, 0.2]
      T: [0.3, 0.7]
    emission:
      L: [0.5, 0.5]
      T: [0.9, 0.1]
    evidence: [testa, testa, croce]
    questions:
      - viterbi
  working: |
    Viterbi (L = leale, T = truccata)

    t=1, testa
    δ1(L) = 0,6 · 0,5 = 0,3
    δ1(T) = 0,4 · 0,9 = 0,36
    t=2, testa
    δ2(L) = 0,5 · max{0,3·0,8 ; 0,36·0,3} = 0,5 · 0,24 = 0,12
    δ2(T) = 0,9 · max{0,3·0,2 ; 0,36·0,7} = 0,9 · 0,252 = 0,2268
    t=3, croce
    δ3(L) = 0,5 · max{0,096 ; 0,06804} = 0,048
    δ3(T) = 0,1 · max{0,024 ; 0,15876} ≈ 0,0159

    Prendo il δ maggiore a ogni istante, sequenza più probabile: T, T, L
    con probabilità 0,048

- name: d13.md
  about: "Markdown notes with inline maths on the Baum-Welch E-step and a table of xi; correct."
  calculations: [5, 6, 7, 13, 14, 15, 16, 18, 20, 21, 22, 23]
  mistake: null
  problem: |
    title: Market regimes
    states: [bull, bear]
    alphabet: [up, down]
    initial: [0.6, 0.4]
    transition:
      bull: [0.85, 0.15]
      bear: [0.3, 0.7]
    emission:
      bull: [0.7, 0.3]
      bear: [0.2, 0.8]
    evidence: [up, down]
    questions:
      - pairwise 1
  working: |
    ### E-step: $\xi_1$ for (up, down)

    Forward and backward values we need:

    - $\alpha_1(\text{bull}) = 0.6 \cdot 0.7 = 0.42$
    - $\alpha_1(\text{bear}) = 0.4 \cdot 0.2 = 0.08$
    - $\beta_2(\text{bull}) = \beta_2(\text{bear}) = 1$

    Numerators (alpha times transition times emission):

    | from → to | product | value |
    |---|---|---|
    | bull → bull | 0.42 · 0.85 · 0.3 | 0.1071 |
    | bull → bear | 0.42 · 0.15 · 0.8 | 0.0504 |
    | bear → bull | 0.08 · 0.3 · 0.3 | 0.0072 |
    | bear → bear | 0.08 · 0.7 · 0.8 | 0.0448 |

    They add up to $P(O) = 0.2095$, so

    - $\xi_1(\text{bull},\text{bull}) = 0.1071/0.2095 = 0.511$
    - $\xi_1(\text{bull},\text{bear}) = 0.0504/0.2095 = 0.241$
    - $\xi_1(\text{bear},\text{bull}) = 0.0072/0.2095 = 0.034$
    - $\xi_1(\text{bear},\text{bear}) = 0.0448/0.2095 = 0.214$

- name: d14.txt
  about: "Hurried student clearing decimals in the balance equations; a sign is lost when moving a term across."
  calculations: [2, 3, 6, 7, 8, 9, 10, 11, 12]
  mistake: 9
  problem: |
    title: Rental bikes
    states: [N, C, S]
    transition:
      N: [0.5, 0.4, 0.1]
      C: [0.2, 0.6, 0.2]
      S: [0.1, 0.5, 0.4]
    questions:
      - stationary
  working: |
    steady state, pi = pi P
    piN = 0.5piN + 0.2piC + 0.1piS
    piS = 0.1piN + 0.2piC + 0.4piS
    (dont need the middle eqn)
    times 10:
    5piN = 2piC + piS
    6piS = piN + 2piC
    subtract: 5piN - 6piS = piS - piN
    4piN = 7piS
    take piS = 4, piN = 7 -> piC = (35-4)/2 = 15.5
    total = 26.5
    pi = (7, 15.5, 4)/26.5 = (0.264, 0.585, 0.151)
    so most bikes end up in the centre

- name: d15.txt
  about: "Tidy robotics student using bel and bel_bar with exact fractions for three states; correct."
  calculations: [4, 5, 6, 7, 8, 9, 12, 13, 14, 15, 16, 17]
  mistake: null
  problem: |
    title: Corridor robot
    states: [L, M, R]
    alphabet: [door, wall]
    prior: [1/2, 1/4, 1/4]
    transition:
      L: [1/2, 1/2, 0]
      M: [1/4, 1/4, 1/2]
      R: [0, 1/3, 2/3]
    emission:
      L: [3/4, 1/4]
      M: [1/4, 3/4]
      R: [1/2, 1/2]
    evidence: [door, wall]
    questions:
      - filter 2
  working: |
    Bayes filter, cells in the order L, M, R.

    Step 1: move, then see "door"
      bel_bar(L) = 1/2 * 1/2 + 1/4 * 1/4 = 5/16
      bel_bar(M) = 1/2 * 1/2 + 1/4 * 1/4 + 1/4 * 1/3 = 19/48
      bel_bar(R) = 1/4 * 1/2 + 1/4 * 2/3 = 7/24
      bel(x1) = eta * [15/64, 19/192, 7/48]
      eta = 192/92
      bel(x1) = [45/92, 19/92, 28/92]

    Step 2: move, then see "wall"
      bel_bar(L) = 45/184 + 19/368 = 109/368
      bel_bar(M) = 45/184 + 19/368 + 28/276 = 439/1104
      bel_bar(R) = 19/184 + 56/276 = 169/552
      bel(x2) = eta * [327, 1317, 676] / 4416
              = [327/2320, 1317/2320, 676/2320]
              ~ [0.141, 0.568, 0.291]

    The robot is most likely in the middle cell.

- name: d16.tex
  about: "Italian LaTeX with braced decimal commas; a misplaced decimal point gives 0,108 instead of 0,0108 for alpha_2(B)."
  calculations: [3, 4, 5, 6, 7, 8, 11]
  mistake: 5
  problem: |
    title: Canale radio
    lang: it
    states: [B, C]
    alphabet: [ok, err]
    initial: [0.8, 0.2]
    transition:
      B: [0.9, 0.1]
      C: [0.3, 0.7]
    emission:
      B: [0.9, 0.1]
      C: [0.4, 0.6]
    evidence: [err, err, ok]
    questions:
      - forward 3
      - likelihood
  working: |
    \textbf{Svolgimento.} Applichiamo l'algoritmo forward alla sequenza (err, err, ok).
    \begin{align*}
    \alpha_1(B) &= 0{,}8 \cdot 0{,}1 = 0{,}08 \\
    \alpha_1(C) &= 0{,}2 \cdot 0{,}6 = 0{,}12 \\
    \alpha_2(B) &= (0{,}08 \cdot 0{,}9 + 0{,}12 \cdot 0{,}3) \cdot 0{,}1 = 0{,}108 \\
    \alpha_2(C) &= (0{,}08 \cdot 0{,}1 + 0{,}12 \cdot 0{,}7) \cdot 0{,}6 = 0{,}0552 \\
    \alpha_3(B) &= (0{,}108 \cdot 0{,}9 + 0{,}0552 \cdot 0{,}3) \cdot 0{,}9 \simeq 0{,}1024 \\
    \alpha_3(C) &= (0{,}108 \cdot 0{,}1 + 0{,}0552 \cdot 0{,}7) \cdot 0{,}4 \simeq 0{,}0198
    \end{align*}
    La verosimiglianza si ottiene sommando sugli stati finali:
    \[ P(o_1, o_2, o_3) = 0{,}1024 + 0{,}0198 = 0{,}1222 . \]

- name: d17.md
  about: "Markdown notes using the fundamental matrix in Grinstead-and-Snell style; correct."
  calculations: [7, 8, 9, 14, 15, 17, 19]
  mistake: null
  problem: |
    title: Degree programme
    states: [Y1, Y2, grad, drop]
    transition:
      Y1: [0.2, 0.7, 0, 0.1]
      Y2: [0, 0.25, 0.7, 0.05]
      grad: [0, 0, 1, 0]
      drop: [0, 0, 0, 1]
    questions:
      - absorption
  working: |
    ## Absorbing chain

    Transient states: Y1, Y2. Absorbing states: grad, drop. Blocks read off the matrix:

        Q = [[0.2, 0.7], [0, 0.25]]     R = [[0, 0.1], [0.7, 0.05]]

    1. I − Q = [[0.8, −0.7], [0, 0.75]]
    2. det(I − Q) = 0.8 × 0.75 = 0.6
    3. N = (I − Q)⁻¹ = [[5/4, 7/6], [0, 4/3]]
    4. Multiply N by R to get B:

    | start | grad | drop |
    |:--|--:|--:|
    | Y1 | 49/60 | 11/60 |
    | Y2 | 14/15 | 1/15 |

    A first-year graduates with probability 7/6 × 0.7 ≈ **0.817**.

    Expected years until leaving: t = N·1 = (29/12, 4/3) ≈ (2.42, 1.33)

- name: d18.txt
  about: "NLP student with a viterbi[tag,t] array; adds the incoming paths in column 2 instead of taking the maximum."
  calculations: [3, 4, 6, 7, 9, 10, 13]
  mistake: 6
  problem: |
    title: Toy tagger
    states: [N, V]
    alphabet: [fish, swim, people]
    initial: [0.7, 0.3]
    transition:
      N: [0.35, 0.65]
      V: [0.8, 0.2]
    emission:
      N: [0.4, 0.1, 0.5]
      V: [0.3, 0.6, 0.1]
    evidence: [people, fish, swim]
    questions:
      - viterbi
  working: |
    sentence: people fish swim

    V[N,1] = P(N|start) P(people|N) = 0.7*0.5 = 0.35
    V[V,1] = P(V|start) P(people|V) = 0.3*0.1 = 0.03

    V[N,2] = (0.35*0.35 + 0.03*0.8)*0.4 = 0.0586    bp = N
    V[V,2] = (0.35*0.65 + 0.03*0.2)*0.3 = 0.07005   bp = N

    V[N,3] = (0.0586*0.35 + 0.07005*0.8)*0.1 = 0.007655   bp = V
    V[V,3] = (0.0586*0.65 + 0.07005*0.2)*0.6 = 0.03126    bp = N

    last word is V, trace back
    tags: N N V  (score 0.03126)

- name: d19.tex
  about: "Italian lecturer's forward-backward solution in LaTeX with plain decimal commas and semicolon vectors; correct."
  calculations: [4, 5, 6, 8, 9, 10, 11, 14]
  mistake: null
  problem: |
    title: Falda acquifera
    lang: it
    states: [alta, bassa]
    alphabet: [umido, secco]
    prior: [0.4, 0.6]
    transition:
      alta: [0.7, 0.3]
      bassa: [0.2, 0.8]
    emission:
      alta: [0.8, 0.2]
      bassa: [0.3, 0.7]
    evidence: [umido, umido, secco]
    questions:
      - smooth 1
  working: |
    \section*{Soluzione}
    I vettori sono nell'ordine (alta; bassa).

    La predizione al primo passo è $P(X_1) = (0,4\cdot 0,7 + 0,6\cdot 0,2;\ 0,4\cdot 0,3 + 0,6\cdot 0,8) = (0,4;\ 0,6)$, da cui
    $$f_{1:1} = \alpha\,(0,32;\ 0,18) = (0,64;\ 0,36).$$
    Per i messaggi all'indietro si parte da $b_{4:3} = (1;\ 1)$:
    \begin{eqnarray*}
    b_{3:3}(\mathrm{alta}) &=& 0,7\cdot 0,2 + 0,3\cdot 0,7 = 0,35 \\
    b_{3:3}(\mathrm{bassa}) &=& 0,2\cdot 0,2 + 0,8\cdot 0,7 = 0,6 \\
    b_{2:3}(\mathrm{alta}) &=& 0,7\cdot 0,8\cdot 0,35 + 0,3\cdot 0,3\cdot 0,6 = 0,25 \\
    b_{2:3}(\mathrm{bassa}) &=& 0,2\cdot 0,8\cdot 0,35 + 0,8\cdot 0,3\cdot 0,6 = 0,2
    \end{eqnarray*}
    Infine
    $$P(X_1 \mid e_{1:3}) = \alpha\,(0,64\cdot 0,25;\ 0,36\cdot 0,2) = \alpha\,(0,16;\ 0,072) \approx (0,690;\ 0,310).$$

- name: d20.txt
  about: "Student writing in full sentences; in the stationary part the two switching probabilities are attached to the wrong states."
  calculations: [2, 3, 4, 5, 6, 9, 10, 11, 12]
  mistake: 9
  problem: |
    title: Bus punctuality
    states: [ontime, late]
    prior: [1, 0]
    transition:
      ontime: [0.85, 0.15]
      late: [0.6, 0.4]
    questions:
      - predict 3
      - stationary
  working: |
    (a) The bus is on time on day 0.
    After one day the distribution is (0.85, 0.15).
    On day 2, P(X2 = ontime) = 0.85(0.85) + 0.15(0.6) = 0.8125,
    which leaves 0.1875 for late.
    On day 3, P(X3 = ontime) = 0.8125(0.85) + 0.1875(0.6) = 0.8031
    and P(X3 = late) = 0.1969.

    (b) In the long run the flow between the two states must balance, so
    0.6 π(ontime) = 0.15 π(late)
    which means π(late) = 4 π(ontime).
    Since they sum to one, 5 π(ontime) = 1,
    giving π(ontime) = 0.2 and π(late) = 0.8.

- name: d21.txt
  about: "Bioinformatics student in Durbin's f and b notation, with some scientific notation; correct."
  calculations: [4, 5, 6, 7, 8, 9, 12, 13, 16, 17]
  mistake: null
  problem: |
    title: GC content
    states: [H, L]
    alphabet: [A, C, G, T]
    initial: [0.45, 0.55]
    transition:
      H: [0.6, 0.4]
      L: [0.25, 0.75]
    emission:
      H: [0.15, 0.35, 0.3, 0.2]
      L: [0.3, 0.2, 0.15, 0.35]
    evidence: [G, C, A]
    questions:
      - likelihood
      - smooth 2
  working: |
    x = GCA

    forward
    i=1 (G):  f_H(1) = 0.45*0.3 = 0.135     f_L(1) = 0.55*0.15 = 0.0825
    i=2 (C):  f_H(2) = 0.35*(0.135*0.6 + 0.0825*0.25) = 0.03557
              f_L(2) = 0.2*(0.135*0.4 + 0.0825*0.75) = 0.02318
    i=3 (A):  f_H(3) = 0.15*(0.03557*0.6 + 0.02318*0.25) = 4.07e-3
              f_L(3) = 0.3*(0.03557*0.4 + 0.02318*0.75) = 9.48e-3
    P(x) = 4.07e-3 + 9.48e-3 = 1.355e-2

    backward (only need position 2)
    b_H(2) = 0.6*0.15 + 0.4*0.3 = 0.21
    b_L(2) = 0.25*0.15 + 0.75*0.3 = 0.2625

    posterior
    P(pi_2 = H | x) = f_H(2) b_H(2) / P(x) = 0.03557*0.21/0.01355 = 0.551
    P(pi_2 = L | x) = 0.449

- name: d22.txt
  about: "Hurried Italian student on mean hitting times; forgets the 1 for the first step in the equation for B."
  calculations: [2, 3, 4, 5, 7, 8, 9, 10]
  mistake: 4
  problem: |
    title: Topo nel labirinto
    lang: it
    states: [A, B, C]
    transition:
      A: [0.2, 0.5, 0.3]
      B: [0.4, 0.4, 0.2]
      C: [0.1, 0.3, 0.6]
    questions:
      - hitting C
  working: |
    tempo medio per arrivare in C
    mC = 0
    mA = 1 + 0,2 mA + 0,5 mB
    mB = 0,4 mA + 0,4 mB
    dalla seconda 0,6 mB = 0,4 mA -> mB = 2/3 mA
    sostituisco
    0,8 mA - 1/3 mA = 1
    7/15 mA = 1
    mA = 15/7 = 2,14 circa
    mB = 10/7 = 1,43
    quindi da A servono in media poco più di due passi

- name: d23.md
  about: "Markdown notes in Berkeley B and B-prime style with a table; the update uses the quiet entry for weak (0.2) instead of the beep entry (0.8)."
  calculations: [5, 6, 12, 13, 15, 16, 20, 21, 23]
  mistake: 13
  problem: |
    title: Battery monitor
    states: [good, weak]
    alphabet: [beep, quiet]
    prior: [0.8, 0.2]
    transition:
      good: [0.9, 0.1]
      weak: [0.25, 0.75]
    emission:
      good: [0.15, 0.85]
      weak: [0.8, 0.2]
    evidence: [beep]
    questions:
      - filter 1
      - predict 3
  working: |
    # Battery HMM

    **Time elapse**

    B'(good) = 0.8 * 0.9 + 0.2 * 0.25 = 0.77
    B'(weak) = 0.8 * 0.1 + 0.2 * 0.75 = 0.23

    **Observe `beep`**

    | X1 | B' | P(beep given X1) | product |
    |----|----|----|----|
    | good | 0.77 | 0.15 | 0.1155 |
    | weak | 0.23 | 0.2 | 0.046 |

    Z = 0.1155 + 0.046 = 0.1615
    B(X1) = [0.715, 0.285]

    **Two more steps, no evidence**

    P(X2 = good | beep) = 0.715 * 0.9 + 0.285 * 0.25 = 0.7148
    P(X3 = good | beep) = 0.7148 * 0.9 + 0.2852 * 0.25 = 0.7146

    > Answer: P(X3 | beep) ≈ [0.715, 0.285]

- name: d24.tex
  about: "Lecturer's LaTeX with Chapman-Kolmogorov entries and a final pmatrix; correct."
  calculations: [3, 4, 5, 7, 10, 11, 12]
  mistake: null
  problem: |
    title: Three-state chain
    states: ["1", "2", "3"]
    transition:
      "1": [0, 2/3, 1/3]
      "2": [1/2, 1/4, 1/4]
      "3": [1/2, 0, 1/2]
    questions:
      - power 2
  working: |
    \item By the Chapman--Kolmogorov equations, the diagonal entries are
    \begin{align*}
    p_{11}^{(2)} &= \frac23\cdot\frac12 + \frac13\cdot\frac12 = \frac12, \\
    p_{22}^{(2)} &= \frac12\cdot\frac23 + \frac14\cdot\frac14 = \frac{19}{48}, \\
    p_{33}^{(2)} &= \frac12\cdot\frac13 + \frac12\cdot\frac12 = \frac{5}{12}.
    \end{align*}
    Similarly $p_{23}^{(2)} = \frac16 + \frac1{16} + \frac18 = \frac{17}{48}$, and so on. Altogether
    \[
    P^2 = \begin{pmatrix}
      1/2 & 1/6   & 1/3 \\
      1/4 & 19/48 & 17/48 \\
      1/4 & 1/3   & 5/12
    \end{pmatrix}.
    \]
    All the entries are positive, so the chain is irreducible and aperiodic. % 4 marks

