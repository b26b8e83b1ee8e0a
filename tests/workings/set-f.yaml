# Model-written and model-labelled, with no sight of the manual or the code. See corpus.py.
- name: f01.txt
  about: "Hurried student with ! for negation; takes P(a|!b) to be 1 - P(a|b)."
  calculations: [2, 3, 4, 5, 6]
  mistake: 3
  problem: |
    title: Bike alarm
    variables:
      B: {table: 0.04}
      A:
        given: [B]
        table:
          true: 0.85
          false: 0.06
    questions:
      - P(B=true | A=true)
  working: |
    bayes
    P(A|B)P(B) = 0.85*0.04 = 0.034
    P(A|!B) = 1-0.85 = 0.15
    P(A|!B)P(!B) = 0.15*0.96 = 0.144
    P(A) = 0.034+0.144 = 0.178
    P(B|A) = 0.034/0.178 ~ 0.19

- name: f02.tex
  about: "Russell-and-Norvig LaTeX solution with vector factors on five variables; right."
  calculations: [3, 6, 7, 8, 9, 13, 14]
  mistake: null
  problem: |
    title: Flooded cellar
    variables:
      P: {table: 0.02}
      S: {table: 0.15}
      W:
        given: [P, S]
        table:
          true true: 0.99
          true false: 0.9
          false true: 0.3
          false false: 0.01
      D:
        given: [W]
        table:
          true: 0.8
          false: 0.1
      M:
        given: [W]
        table:
          true: 0.6
          false: 0.05
    questions:
      - P(P | D=true, M=true)
  working: |
    \begin{solution}
    \[ \mathbf{P}(P \mid d, m) = \alpha\, \mathbf{P}(P) \sum_s P(s) \sum_w \mathbf{P}(w \mid P, s) P(d \mid w) P(m \mid w) \]
    The evidence contributes $0.8 \times 0.6 = 0.48$ when $w$ holds and $0.1 \times 0.05 = 0.005$ otherwise.
    Summing out $W$:
    \begin{align*}
    \mathbf{f}_6(p, s) &= 0.99 \times 0.48 + 0.01 \times 0.005 = 0.47525\\
    \mathbf{f}_6(p, \lnot s) &= 0.9 \times 0.48 + 0.1 \times 0.005 = 0.4325\\
    \mathbf{f}_6(\lnot p, s) &= 0.3 \times 0.48 + 0.7 \times 0.005 = 0.1475\\
    \mathbf{f}_6(\lnot p, \lnot s) &= 0.01 \times 0.48 + 0.99 \times 0.005 = 0.00975
    \end{align*}
    Summing out $S$:
    \begin{align*}
    \mathbf{f}_7(P) &= 0.15\,\langle 0.47525, 0.1475 \rangle + 0.85\,\langle 0.4325, 0.00975 \rangle = \langle 0.43891, 0.03041 \rangle\\
    \mathbf{P}(P \mid d, m) &= \alpha \langle 0.008778, 0.02980 \rangle \approx \langle 0.228, 0.772 \rangle
    \end{align*}
    \end{solution}

- name: f03.txt
  about: "Tidy Italian student using \"non\" and percentages; right."
  calculations: [4, 7, 8, 10, 11]
  mistake: null
  problem: |
    title: Test antidoping
    lang: it
    variables:
      D: {table: 0.08}
      T:
        given: [D]
        table:
          true: 0.95
          false: 0.04
    questions:
      - P(T=true)
      - P(D=true | T=false)
  working: |
    Dati: P(D) = 0,08; P(T|D) = 0,95; P(T|non D) = 0,04

    a) Probabilità totale:
    P(T) = 0,95 × 0,08 + 0,04 × 0,92 = 0,076 + 0,0368 = 0,1128

    b) Il test è negativo.
    P(non T) = 1 − 0,1128 = 0,8872
    P(non T|D) = 0,05
    P(D|non T) = P(non T|D) × P(D) / P(non T) =
    = (0,05 × 0,08) / 0,8872 = 0,0045
    Risposta: circa lo 0,45%.

- name: f04.md
  about: "CS188 join and sum-out tables in Markdown; sums the wrong pair of rows when eliminating A."
  calculations: [5, 6, 7, 8, 14, 15, 21, 22]
  mistake: 14
  problem: |
    title: Three in a row
    variables:
      A: {table: 0.3}
      B:
        given: [A]
        table:
          true: 0.8
          false: 0.4
      C:
        given: [B]
        table:
          true: 0.25
          false: 0.65
    questions:
      - P(B | C=true)
  working: |
    ### Join on A

    | A | B | f1(A,B) |
    |:-:|:-:|--:|
    | +a | +b | 0.24 |
    | +a | -b | 0.06 |
    | -a | +b | 0.28 |
    | -a | -b | 0.42 |

    ### Sum out A

    | B | f2(B) |
    |:-:|--:|
    | +b | 0.24 + 0.06 = 0.30 |
    | -b | 0.28 + 0.42 = 0.70 |

    ### Join with P(+c|B), normalize

    | B | f3(B,+c) | P(B given +c) |
    |:-:|--:|--:|
    | +b | 0.075 | 0.142 |
    | -b | 0.455 | 0.858 |

- name: f05.txt
  about: "CS188 HMM belief updates with B and B-prime; the transition table is read transposed at the second time step."
  calculations: [2, 3, 5, 6, 7, 9, 10, 12, 13, 14, 15]
  mistake: 9
  problem: |
    title: Weather from the office
    variables:
      W:
        values: [sun, rain]
        given: [W(t-1)]
        prior: [0.5, 0.5]
        table:
          sun: 0.8
          rain: 0.4
      O:
        values: [good, bad]
        given: [W]
        table:
          sun: 0.7
          rain: 0.2
    questions:
      - P(W2 | O1=good, O2=bad)
  working: |
    elapse time:
    B'(W1=sun) = 0.8*0.5 + 0.4*0.5 = 0.6
    B'(W1=rain) = 0.4
    observe good:
    B(W1=sun) ∝ 0.7*0.6 = 0.42
    B(W1=rain) ∝ 0.2*0.4 = 0.08
    normalized: 0.84, 0.16
    elapse time:
    B'(W2=sun) = 0.8*0.84 + 0.2*0.16 = 0.704
    B'(W2=rain) = 0.4*0.84 + 0.6*0.16 = 0.432
    observe bad:
    B(W2=sun) ∝ 0.3*0.704 = 0.2112
    B(W2=rain) ∝ 0.8*0.432 = 0.3456
    P(W2=sun | good, bad) = 0.2112/0.5568 = 0.379
    P(W2=rain | good, bad) = 0.621

- name: f06.txt
  about: "Lecturer's plain-text answer key using odds and likelihood ratios; right."
  calculations: [3, 4, 5, 6, 7]
  mistake: null
  problem: |
    title: Two witnesses
    variables:
      G: {table: 0.2}
      A:
        given: [G]
        table:
          true: 0.9
          false: 0.3
      B:
        given: [G]
        table:
          true: 0.6
          false: 0.2
    questions:
      - P(G=true | A=true, B=false)
  working: |
    Q2 [4 marks]. Quickest in odds form, as A and B are independent given G.

    Prior odds: 0.2/0.8 = 0.25
    Likelihood ratio for A=t: 0.9/0.3 = 3
    Likelihood ratio for B=f: 0.4/0.8 = 0.5
    Posterior odds: 0.25 * 3 * 0.5 = 0.375
    P(G=t | A=t, B=f) = 0.375/(1 + 0.375) = 3/11 = 0.273

    Give full marks for enumeration too.

- name: f07.tex
  about: "Italian student in LaTeX with overlines; forgets to normalise and reports the joint as the conditional."
  calculations: [3, 4, 6, 7, 8]
  mistake: 6
  problem: |
    title: Irrigatore
    lang: it
    variables:
      N: {table: 0.4}
      P:
        given: [N]
        table:
          true: 0.75
          false: 0.1
      E:
        given: [P]
        table:
          true: 0.9
          false: 0.2
    questions:
      - P(N=true | E=true)
  working: |
    \subsection*{Esercizio 3}
    La variabile nascosta è $P$, che elimino per prima:
    $$P(e|n) = 0,75 \cdot 0,9 + 0,25 \cdot 0,2 = 0,725$$
    $$P(e|\overline{n}) = 0,1 \cdot 0,9 + 0,9 \cdot 0,2 = 0,27$$
    Moltiplicando per la probabilità a priori:
    $$P(n|e) = P(e|n)P(n) = 0,725 \cdot 0,4 = 0,29$$
    $$P(\overline{n}|e) = 1 - 0,29 = 0,71$$
    Dunque la probabilità cercata vale $\boxed{0,29}$.

- name: f08.txt
  about: "Terse structural answers with a three-valued variable; right."
  calculations: [1, 2, 3, 5, 6, 7]
  mistake: null
  problem: |
    title: Crop yield
    variables:
      S: {values: [dry, wet, mild], table: [0.3, 0.25, 0.45]}
      F: {table: 0.6}
      P:
        given: [S]
        table:
          dry: 0.2
          wet: 0.55
          mild: 0.35
      Y:
        given: [F, P]
        table:
          true true: 0.5
          true false: 0.9
          false true: 0.15
          false false: 0.6
      M:
        given: [Y]
        table:
          true: 0.8
          false: 0.3
    questions:
      - independent S, F
      - independent S, F | M
      - independent S, M | P
      - blanket P
      - parameters
  working: |
    a) S _|_ F ? True (S->P->Y<-F, v-structure at Y, nothing observed)
    b) S _|_ F | M ? False, M is a descendant of Y so the path is active
    c) S _|_ M | P ? True, blocked at P
    d) parents + children + children's other parents
       Markov blanket of P: S, Y, F
    e) S: 2, F: 1, P: 3, Y: 4, M: 2 -> 12 parameters
       joint needs 3*2*2*2*2 - 1 = 47

- name: f09.md
  about: "Markdown homework on MAP; takes the largest single row (maximises over the hidden variable) instead of summing it out."
  calculations: [5, 6, 7, 8, 12, 13, 15]
  mistake: 12
  problem: |
    title: Fault diagnosis
    variables:
      F: {table: 0.35}
      V:
        given: [F]
        table:
          true: 0.9
          false: 0.45
      A:
        given: [V]
        table:
          true: 0.6
          false: 0.5
    questions:
      - map F | A=true
  working: |
    ## MAP of F given A = T

    Joint entries consistent with the evidence:

    * `P(F=T, V=T, A=T) = 0.35 * 0.9 * 0.6 = 0.189`
    * `P(F=T, V=F, A=T) = 0.35 * 0.1 * 0.5 = 0.0175`
    * `P(F=F, V=T, A=T) = 0.65 * 0.45 * 0.6 = 0.1755`
    * `P(F=F, V=F, A=T) = 0.65 * 0.55 * 0.5 = 0.17875`

    Getting rid of V:

    * `P(F=T, A=T) = max(0.189, 0.0175) = 0.189`
    * `P(F=F, A=T) = max(0.1755, 0.17875) = 0.17875`

    So the MAP assignment is **F = T**.

- name: f10.md
  about: "Italian Markdown notes on a Bayes filter with an action, in a table; right."
  calculations: [7, 8, 14, 15, 17]
  mistake: null
  problem: |
    title: Robot e porta
    lang: it
    variables:
      U: {values: [spingi, attendi]}
      X:
        values: [aperta, chiusa]
        given: [X(t-1), U]
        prior: [0.3, 0.7]
        table:
          aperta spingi: 0.95
          aperta attendi: 0.9
          chiusa spingi: 0.6
          chiusa attendi: 0.05
      Z:
        values: [aperta, chiusa]
        given: [X]
        table:
          aperta: 0.8
          chiusa: 0.25
    questions:
      - P(X2 | U1=spingi, U2=attendi, Z1=aperta, Z2=aperta)
  working: |
    # Filtro bayesiano

    **Passo 1** (spingi, il sensore dice "aperta")

    | X1 | predizione | × sensore | normalizzata |
    |---|---|---|---|
    | aperta | 0,95·0,3 + 0,6·0,7 = 0,705 | 0,564 | 0,884 |
    | chiusa | 0,295 | 0,07375 | 0,116 |

    **Passo 2** (attendi, il sensore dice "aperta")

    | X2 | predizione | × sensore | normalizzata |
    |---|---|---|---|
    | aperta | 0,9·0,884 + 0,05·0,116 = 0,8014 | 0,6411 | 0,928 |
    | chiusa | 0,1986 | 0,04965 | 0,072 |

    Quindi P(X2 = aperta | u1, u2, z1, z2) ≈ **0,93**.

- name: f11.tex
  about: "Darwiche-style LaTeX with a tabular factor; right."
  calculations: [5, 6, 10, 14, 15]
  mistake: null
  problem: |
    title: Slippery road
    variables:
      A: {table: 0.65}
      B:
        given: [A]
        table:
          true: 0.15
          false: 0.7
      C:
        given: [B]
        table:
          true: 0.85
          false: 0.05
    questions:
      - P(C)
      - P(A=true, C=true)
  working: |
    We eliminate $A$ and then $B$. The factor $\sum_A \Theta_A \Theta_{B|A}$ is
    \begin{center}
    \begin{tabular}{c|l}
    $B$ & $\sum_A \Theta_A \Theta_{B|A}$ \\ \hline
    true & $.3425 = .0975 + .245$ \\
    false & $.6575 = .5525 + .105$
    \end{tabular}
    \end{center}
    Multiplying by $\Theta_{C|B}$ and summing out $B$,
    \[ \Pr(c) = (.3425)(.85) + (.6575)(.05) = .324, \quad \Pr(\bar{c}) = .676. \]
    For the second query,
    \begin{align*}
    \Pr(a, c) &= \theta_a (\theta_{b|a}\theta_{c|b} + \theta_{\bar b|a}\theta_{c|\bar b}) \\
     &= (.65)[(.15)(.85) + (.85)(.05)] \\
     &= .1105.
    \end{align*}

- name: f12.txt
  about: "Russell-and-Norvig style with ∧; treats the two effects of a common cause as independent given a more distant ancestor."
  calculations: [3, 4, 5, 6, 8, 9, 11, 12, 13]
  mistake: 8
  problem: |
    title: Toothache
    variables:
      S: {table: 0.4}
      C:
        given: [S]
        table:
          true: 0.5
          false: 0.1
      T:
        given: [C]
        table:
          true: 0.7
          false: 0.05
      X:
        given: [C]
        table:
          true: 0.9
          false: 0.2
    questions:
      - P(S | T=true, X=true)
  working: |
    P(S | t ∧ x) = α P(t ∧ x | S) P(S)

    P(t | s) = 0.5 × 0.7 + 0.5 × 0.05 = 0.375
    P(x | s) = 0.5 × 0.9 + 0.5 × 0.2 = 0.55
    P(t | ¬s) = 0.1 × 0.7 + 0.9 × 0.05 = 0.115
    P(x | ¬s) = 0.1 × 0.9 + 0.9 × 0.2 = 0.27

    P(t ∧ x | s) = 0.375 × 0.55 = 0.20625
    P(t ∧ x | ¬s) = 0.115 × 0.27 = 0.03105

    P(S | t ∧ x) = alpha <0.20625 × 0.4, 0.03105 × 0.6>
                 = alpha <0.0825, 0.01863>
                 = <0.816, 0.184>

- name: f13.txt
  about: "Hurried student naming intermediate quantities num and den, with a sum wrapped over two lines; right."
  calculations: [3, 4, 5, 6, 8]
  mistake: null
  problem: |
    title: Missed bus
    variables:
      O: {table: 0.2}
      R: {table: 0.35}
      L:
        given: [O, R]
        table:
          true true: 0.9
          true false: 0.7
          false true: 0.4
          false false: 0.1
    questions:
      - P(O=true | L=false)
  working: |
    P(o|~l) = num/den

    num = .2*.35*.1 + .2*.65*.3 = .007+.039 = .046
    den = num + .8*.35*.6
          + .8*.65*.9
        = .046 + .168 + .468 = .682

    -> .046/.682 = .0674
    makes sense, on time so prob didnt oversleep

- name: f14.txt
  about: "Italian student on structure; says that observing the collider keeps its parents independent."
  calculations: [2, 4, 5, 7, 8]
  mistake: 4
  problem: |
    title: Rete a quattro nodi
    lang: it
    variables:
      A: {table: 0.3}
      B: {table: 0.55}
      C:
        given: [A, B]
        table:
          true true: 0.9
          true false: 0.5
          false true: 0.65
          false false: 0.1
      D:
        given: [C]
        table:
          true: 0.7
          false: 0.15
    questions:
      - independent A, D | C
      - independent A, B | C
      - blanket A
      - P(A=true, B=false, C=true, D=false)
  working: |
    1) Il cammino A -> C -> D è bloccato da C,
       quindi A e D sono indipendenti dato C.
    2) Unico cammino: A -> C <- B.
       C è osservato e lo blocca, quindi A e B sono indipendenti dato C.
    3) Coperta di Markov di A = {B, C}
    4) P(a, ¬b, c, ¬d) = P(a) P(¬b) P(c|a,¬b) P(¬d|c)
       = 0,3 · 0,45 · 0,5 · 0,3
       = 0,02025

- name: f15.md
  about: "Koller-style max-product in Markdown for the MPE; right."
  calculations: [5, 6, 10, 11, 13, 15]
  mistake: null
  problem: |
    title: Signal relay
    variables:
      A: {table: 0.4}
      B:
        given: [A]
        table:
          true: 0.85
          false: 0.3
      C:
        given: [B]
        table:
          true: 0.35
          false: 0.6
      D:
        given: [C]
        table:
          true: 0.9
          false: 0.2
    questions:
      - mpe | D=true
  working: |
    ## Max-product, evidence d¹

    Eliminate A: τ₁(B) = max_a P(a) P(B | a)

    - τ₁(b¹) = max(0.4·0.85, 0.6·0.3) = 0.34, attained at a¹
    - τ₁(b⁰) = max(0.4·0.15, 0.6·0.7) = 0.42, attained at a⁰

    Eliminate B: τ₂(C) = max_b τ₁(b) P(C | b)

    - τ₂(c¹) = max(0.119, 0.252) = 0.252, attained at b⁰
    - τ₂(c⁰) = max(0.221, 0.168) = 0.221, attained at b¹

    Finally max(0.252·0.9, 0.221·0.2) = max(0.2268, 0.0442) = 0.2268, at c¹.

    > Traceback: MPE = (a⁰, b⁰, c¹), with joint probability 0.2268.

- name: f16.tex
  about: "Student LaTeX with named values; transposes two digits of a product (0.153 for 0.135)."
  calculations: [4, 5, 6, 8, 11]
  mistake: 4
  problem: |
    title: Commute
    variables:
      M: {values: [car, bus, bike], table: [0.45, 0.4, 0.15]}
      L:
        given: [M]
        table:
          car: 0.3
          bus: 0.2
          bike: 0.1
    questions:
      - P(M=bus | L=true)
  working: |
    \begin{enumerate}
    \item The joint probabilities are
    \begin{align}
    p(M=\mathrm{car}, L=\mathrm{T}) &= 0.45 \times 0.3 = 0.153 \\
    p(M=\mathrm{bus}, L=\mathrm{T}) &= 0.4 \times 0.2 = 0.08 \\
    p(M=\mathrm{bike}, L=\mathrm{T}) &= 0.15 \times 0.1 = 0.015
    \end{align}
    \item Summing (1)--(3), $p(L=\mathrm{T}) = 0.153 + 0.08 + 0.015 = 0.248$.
    \item Hence
    \begin{equation}
    p(M=\mathrm{bus} \,|\, L=\mathrm{T}) = \dfrac{0.08}{0.248} \approx 0.32
    \end{equation}
    \end{enumerate}

- name: f17.txt
  about: "Tidy student doing filtering and then one-step prediction; right."
  calculations: [3, 4, 5, 6, 9, 10]
  mistake: null
  problem: |
    title: Sleepy student
    variables:
      S:
        given: [S(t-1)]
        prior: [0.6, 0.4]
        table:
          true: 0.75
          false: 0.3
      R:
        given: [S]
        table:
          true: 0.2
          false: 0.65
    questions:
      - P(S1 | R1=true)
      - P(S2 | R1=true)
  working: |
    (a) Filtering
    P(S_1) = sum over s_0 of P(S_1|s_0) P(s_0)
           = [0.75*0.6 + 0.3*0.4, 0.25*0.6 + 0.7*0.4] = [0.57, 0.43]
    P(S_1|r_1) = alpha [0.2*0.57, 0.65*0.43] = alpha [0.114, 0.2795]
    alpha = 1/0.3935
    P(S_1|r_1) = [0.2897, 0.7103]

    (b) Prediction
    P(s_2|r_1) = 0.75*0.2897 + 0.3*0.7103 = 0.4304
    P(~s_2|r_1) = 1 - 0.4304 = 0.5696

- name: f18.md
  about: "Italian Markdown variable elimination; sums out B with its prior although B is observed."
  calculations: [7, 8, 14, 15, 17, 18]
  mistake: 7
  problem: |
    title: Caldaia
    lang: it
    variables:
      G: {table: 0.12}
      B: {table: 0.3}
      A:
        given: [G, B]
        table:
          true true: 0.95
          true false: 0.8
          false true: 0.4
          false false: 0.05
    questions:
      - P(G | A=true, B=true)
  working: |
    ### Eliminazione di variabili

    Query: P(G | A=vero, B=vero)

    Fattore sull'allarme:

    - f1(G=vero) = 0,3·0,95 + 0,7·0,8 = 0,845
    - f1(G=falso) = 0,3·0,4 + 0,7·0,05 = 0,155

    Prodotto con P(G):

    | G | f2(G) |
    |---|---|
    | vero | 0,12·0,845 = 0,1014 |
    | falso | 0,88·0,155 = 0,1364 |

    Somma = 0,2378
    **Risultato:** P(G | a, b) = (0,426; 0,574)

- name: f19.txt
  about: "CS188 enumeration with two results on a line; right."
  calculations: [2, 3, 4, 5, 7, 8, 9, 10]
  mistake: null
  problem: |
    title: Power cut
    variables:
      S: {table: 0.15}
      P:
        given: [S]
        table:
          true: 0.5
          false: 0.04
      W:
        given: [S, P]
        table:
          true true: 0.05
          true false: 0.7
          false true: 0.1
          false false: 0.98
    questions:
      - P(P=true | W=false)
      - P(S=true, W=false)
  working: |
    Select the entries consistent with -w:
    P(+s,+p,-w) = 0.15*0.5*0.95 = 0.07125
    P(+s,-p,-w) = 0.15*0.5*0.3 = 0.0225
    P(-s,+p,-w) = 0.85*0.04*0.9 = 0.0306
    P(-s,-p,-w) = 0.85*0.96*0.02 = 0.01632
    Sum out S:
    P(+p,-w) = 0.10185,  P(-p,-w) = 0.03882
    Z = 0.14067
    (1) P(+p|-w) = 0.10185/Z = 0.724
    (2) P(+s,-w) = 0.07125 + 0.0225 = 0.09375 (first two rows)

- name: f20.txt
  about: "Student with long variable names and yes/no values; puts the wrong term in the numerator of the last division."
  calculations: [2, 3, 6, 9, 11]
  mistake: 9
  problem: |
    title: Loan default
    variables:
      Income: {values: [high, low], table: [0.35, 0.65]}
      Debt:
        values: [yes, no]
        given: [Income]
        table:
          high: 0.2
          low: 0.6
      Default:
        values: [yes, no]
        given: [Debt]
        table:
          yes: 0.3
          no: 0.05
    questions:
      - P(Income=low | Default=yes)
  working: |
    Step 1: sum out Debt.
    P(Default=yes | Income=high) = 0.2(0.3) + 0.8(0.05) = 0.10
    P(Default=yes | Income=low) = 0.6(0.3) + 0.4(0.05) = 0.20

    Step 2: total probability.
    P(Default=yes) = 0.35(0.10) + 0.65(0.20) = 0.035 + 0.13 = 0.165

    Step 3: Bayes' theorem.
    P(Income=low | Default=yes) = 0.035 / 0.165 = 0.2121

    Final answer: 21.2%

