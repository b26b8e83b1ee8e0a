# Model-written and model-labelled, with no sight of the manual or the code. See corpus.py.
- name: b01.txt
  about: Hurried vector-style filtering over three days with alpha as the normaliser.
  calculations: [4, 5, 8, 9, 10, 11, 14, 15, 17]
  mistake: null
  problem: |
    title: Sleep
    states: [rested, tired]
    alphabet: [clear, red]
    prior: [0.7, 0.3]
    transition:
      rested: [0.8, 0.2]
      tired: [0.3, 0.7]
    emission:
      rested: [0.9, 0.1]
      tired: [0.4, 0.6]
    evidence: [clear, red, red]
    questions:
      - filter 2
      - filter 3
  working: |
    sleepy student q, order is <rested, tired>

    day 1 (eyes clear)
    predict: P(X1) = <0.8,0.2>*0.7 + <0.3,0.7>*0.3 = <0.65, 0.35>
    update: P(X1|e1) = a<0.9*0.65, 0.4*0.35> = a<0.585, 0.14> = <0.807, 0.193>

    day 2 (red)
    P(X2|e1) = <0.8,0.2>*0.807 + <0.3,0.7>*0.193 = <0.7035, 0.2965>
    P(X2|e1:2) = a<0.1*0.7035, 0.6*0.2965>
               = a<0.0704, 0.1779>
               = <0.283, 0.717>    <-- ans (a)

    day 3 (red again)
    P(X3|e1:2) = <0.442, 0.558>  same as before
    P(X3|e1:3) = a<0.0442, 0.335> ~ <0.117, 0.883>

    so about 88% tired on day 3
- name: b02.txt
  about: Italian filtering notes that forget to normalise on day 2 and use the result as a distribution, so only the day
    2 answers are off.
  calculations: [4, 5, 6, 9, 10, 11, 12, 15, 16, 17, 18]
  mistake: 10
  problem: |
    title: Macchina
    states: [ok, guasta]
    alphabet: [buono, difettoso]
    prior: [0.8, 0.2]
    transition:
      ok: [0.9, 0.1]
      guasta: [0.4, 0.6]
    emission:
      ok: [0.95, 0.05]
      guasta: [0.3, 0.7]
    evidence: [buono, difettoso, difettoso]
    questions:
      - filter 2
      - filter 3
  working: |
    Es. 2 - macchina (ok / guasta), pezzi: buono, difettoso, difettoso

    t=1
    pred: ok = 0,8*0,9 + 0,2*0,4 = 0,8   guasta = 0,2
    correggo con "buono": 0,8*0,95 = 0,76 ; 0,2*0,3 = 0,06
    somma 0,82 -> P(ok|b) = 0,927  P(guasta|b) = 0,073

    t=2
    pred: ok = 0,927*0,9 + 0,073*0,4 = 0,8635   guasta = 0,1365
    P(ok|b,d) = 0,8635*0,05 = 0,0432
    P(guasta|b,d) = 0,1365*0,7 = 0,0956
    risposta a) guasta con prob. 0,0956

    t=3
    pred: ok = 0,0432*0,9 + 0,0956*0,4 = 0,0771
          guasta = 0,0432*0,1 + 0,0956*0,6 = 0,0617
    correggo: 0,0771*0,05 = 0,00386 ; 0,0617*0,7 = 0,0432
    risposta b) P(guasta|b,d,d) = 0,0432/0,04706 = 0,918
    cioè quasi sicuramente è rotta
- name: b03.md
  about: 'Markdown with maths: forward algorithm in bullets and a Viterbi table.'
  calculations: [7, 8, 9, 10, 11, 12, 14, 22, 23, 25, 27]
  mistake: null
  problem: |
    title: Icecream
    states: [hot, cold]
    alphabet: [1, 2, 3]
    initial: [0.6, 0.4]
    transition:
      hot: [0.7, 0.3]
      cold: [0.4, 0.6]
    emission:
      hot: [0.1, 0.3, 0.6]
      cold: [0.5, 0.4, 0.1]
    evidence: [3, 1, 2]
    questions:
      - likelihood
      - viterbi
  working: |
    # HW4, ice cream HMM

    Observed: 3, 1, 2. I write H for hot and C for cold.

    ## (a) Forward algorithm

    - $\alpha_1(H) = 0.6 \times 0.6 = 0.36$
    - $\alpha_1(C) = 0.4 \times 0.1 = 0.04$
    - $\alpha_2(H) = (0.36 \times 0.7 + 0.04 \times 0.4) \times 0.1 = 0.0268$
    - $\alpha_2(C) = (0.36 \times 0.3 + 0.04 \times 0.6) \times 0.5 = 0.066$
    - $\alpha_3(H) = (0.0268 \times 0.7 + 0.066 \times 0.4) \times 0.3 = 0.01355$
    - $\alpha_3(C) = (0.0268 \times 0.3 + 0.066 \times 0.6) \times 0.4 = 0.01906$

    Adding the last two, $P(O \mid \lambda) \approx \mathbf{0.0326}$.

    ## (b) Viterbi

    Same thing with max in place of the sum; backpointers in brackets.

    | | $v_1$ | $v_2$ | $v_3$ |
    |---|---|---|---|
    | H | 0.36 | 0.0252 (H) | 0.00648 (C) |
    | C | 0.04 | 0.054 (H) | 0.01296 (C) |

    For example $v_3(H) = \max(0.0252 \cdot 0.7,\ 0.054 \cdot 0.4) \cdot 0.3 = 0.00648$.

    Best path: **hot, cold, cold**, with probability 0.01296.
- name: b04.tex
  about: Italian lecturer's LaTeX forward-backward solution in exact fractions.
  calculations: [8, 9, 10, 11, 12, 15, 17, 19, 20, 22]
  mistake: null
  problem: |
    title: Urne
    states: [U1, U2]
    alphabet: [rossa, blu]
    initial: [1/2, 1/2]
    transition:
      U1: [2/3, 1/3]
      U2: [1/4, 3/4]
    emission:
      U1: [3/4, 1/4]
      U2: [1/3, 2/3]
    evidence: [rossa, blu, rossa]
    questions:
      - likelihood
      - filter 3
      - smooth 2
  working: |
    \documentclass{article}
    \usepackage[italian]{babel}
    \usepackage{amsmath}
    \begin{document}
    \section*{Appello del 14 febbraio 2019 -- Soluzione dell'esercizio 3}
    Indichiamo con $\alpha_t(i)$ la probabilit\`a congiunta delle prime $t$ estrazioni e dell'urna $U_i$.
    \begin{align*}
    \alpha_1(1) &= \frac12\cdot\frac34 = \frac38, & \alpha_1(2) &= \frac12\cdot\frac13 = \frac16,\\
    \alpha_2(1) &= \Bigl(\frac38\cdot\frac23+\frac16\cdot\frac14\Bigr)\frac14 = \frac{7}{96}, &
    \alpha_2(2) &= \Bigl(\frac38\cdot\frac13+\frac16\cdot\frac34\Bigr)\frac23 = \frac16,\\
    \alpha_3(1) &= \Bigl(\frac7{96}\cdot\frac23+\frac16\cdot\frac14\Bigr)\frac34 = \frac{13}{192}, &
    \alpha_3(2) &= \Bigl(\frac7{96}\cdot\frac13+\frac16\cdot\frac34\Bigr)\frac13 = \frac{43}{864}.
    \end{align*}
    \paragraph{a)} La verosimiglianza vale
    \[ P(r,b,r) = \frac{13}{192}+\frac{43}{864} = \frac{203}{1728} \simeq 0{,}1175. \]
    \paragraph{b)} Normalizzando,
    $P(X_3=U_1\mid r,b,r) = 117/203 \simeq 0{,}576$.
    \paragraph{c)} Serve un solo passo all'indietro:
    \[ \beta_2(1) = \frac23\cdot\frac34+\frac13\cdot\frac13 = \frac{11}{18}, \qquad
       \beta_2(2) = \frac14\cdot\frac34+\frac34\cdot\frac13 = \frac{7}{16}, \]
    da cui
    \[ P(X_2=U_1\mid r,b,r) = \frac{(7/96)(11/18)}{203/1728} = \frac{11}{29} \simeq 0{,}379. \]
    \end{document}
- name: b05.txt
  about: Robot belief update that multiplies by the transposed transition matrix.
  calculations: [3, 4, 5, 8, 9, 10, 13, 14, 15, 16, 18]
  mistake: 8
  problem: |
    title: Robot
    states: [A, B, C]
    alphabet: [wall, door]
    initial: [0.5, 0.3, 0.2]
    transition:
      A: [0.2, 0.7, 0.1]
      B: [0.1, 0.3, 0.6]
      C: [0.5, 0, 0.5]
    emission:
      A: [0.9, 0.1]
      B: [0.3, 0.7]
      C: [0.6, 0.4]
    evidence: [door, wall]
    questions:
      - filter 2
  working: |
    robot localisation, sees door then wall

    bel0 = [.5 .3 .2]
    door: times [.1 .7 .4] -> [.05 .21 .08], total .34
    bel1 = [.147 .618 .235]

    move:
    A: .2*.147 + .7*.618 + .1*.235 = .4855
    B: .1*.147 + .3*.618 + .6*.235 = .3411
    C: .5*.147 + 0 + .5*.235 = .191

    sense wall
    A: .4855*.9 = .437
    B: .3411*.3 = .1023
    C: .191*.6 = .1146
    Z = .6539

    bel2 = [.668 .156 .175]
    => robot prob. in A
- name: b06.tex
  about: Lecturer's LaTeX Viterbi solution with a trellis table and own macros.
  calculations: [9, 11, 12, 19, 20, 24, 25]
  mistake: null
  problem: |
    title: Dna
    states: [H, L]
    alphabet: [A, C, G, T]
    initial: [0.5, 0.5]
    transition:
      H: [0.6, 0.4]
      L: [0.3, 0.7]
    emission:
      H: [0.1, 0.4, 0.3, 0.2]
      L: [0.35, 0.15, 0.2, 0.3]
    evidence: [G, C, A, T]
    questions:
      - viterbi
  working: |
    \documentclass[11pt]{exam}
    \usepackage{amsmath,booktabs}
    \newcommand{\vit}[2]{V_{#1}(\mathrm{#2})}
    \begin{document}
    \begin{questions}
    \question[8] Decode the sequence \texttt{GCAT}.
    \begin{solution}
    We use $V_t(l) = e_l(x_t)\max_k V_{t-1}(k)\,a_{kl}$, starting from
    $\vit{1}{H} = 0.5\times0.3 = 0.15$ and $\vit{1}{L} = 0.5\times0.2 = 0.1$. Then
    \begin{eqnarray*}
    \vit{2}{H} &=& 0.4\max\{0.15\times0.6,\;0.1\times0.3\} = 0.036\\
    \vit{2}{L} &=& 0.15\max\{0.15\times0.4,\;0.1\times0.7\} = 0.0105
    \end{eqnarray*}
    and the other columns are similar. % 1 mark per column
    \begin{center}
    \begin{tabular}{lcccc}
    \toprule
     & G & C & A & T \\ \midrule
    H & 0.15 & 0.036 & 0.00216 & $3.024\times10^{-4}$ \\
    L & 0.10 & 0.0105 & 0.00504 & $\mathbf{1.058\times10^{-3}}$ \\
    \bottomrule
    \end{tabular}
    \end{center}
    Tracing back from L gives $\pi^* = \mathrm{HHLL}$, with
    $P(x,\pi^*) \approx 1.06\times10^{-3}$.
    \end{solution}
    \end{questions}
    \end{document}
- name: b07.md
  about: One round of Baum-Welch in Markdown tables with Unicode and no maths mode.
  calculations: [7, 8, 9, 11, 13, 17, 18, 22, 23, 24, 25, 26]
  mistake: null
  problem: |
    title: Coin
    states: [F, B]
    alphabet: [H, T]
    initial: [0.6, 0.4]
    transition:
      F: [0.8, 0.2]
      B: [0.3, 0.7]
    emission:
      F: [0.5, 0.5]
      B: [0.9, 0.1]
    evidence: [H, H, T]
    questions:
      - baum-welch 1
  working: |
    ## Baum-Welch, one iteration (O = H H T)

    ### E-step

    | t | α(F) | α(B) | β(F) | β(B) | γ(F) | γ(B) |
    |---|------|------|------|------|------|------|
    | 1 | 0.3 | 0.36 | 0.2076 | 0.2016 | 0.4618 | 0.5382 |
    | 2 | 0.174 | 0.2808 | 0.42 | 0.22 | 0.5419 | 0.4581 |
    | 3 | 0.1117 | 0.0231 | 1 | 1 | 0.8284 | 0.1716 |

    P(O) = 0.11172 + 0.02314 = 0.13486

    ξ₁(F,F) = 0.3 × 0.8 × 0.5 × 0.42 / 0.13486 = 0.3737, and the rest likewise:

    | | F→F | F→B | B→F | B→B |
    |---|---|---|---|---|
    | ξ₁ | 0.3737 | 0.0881 | 0.1682 | 0.3700 |
    | ξ₂ | 0.5161 | 0.0258 | 0.3123 | 0.1458 |

    ### M-step

    * new π = (0.462, 0.538)
    * new a(F→F) = (0.3737 + 0.5161) / (0.4618 + 0.5419) = 0.887, so a(F→B) = 0.113
    * new a(B→F) = (0.1682 + 0.3123) / (0.5382 + 0.4581) = 0.482, so a(B→B) = 0.518
    * new b_F(H) = 1.0037 / 1.8321 = 0.548
    * new b_B(H) = 0.9963 / 1.1679 = 0.853

    Tails are just the complements.
- name: b08.txt
  about: Italian balance equations with the unknowns s, n, p solved by substitution.
  calculations: [4, 5, 6, 7, 9, 10, 11, 13, 15, 16]
  mistake: null
  problem: |
    title: Meteo
    states: [sole, nuvole, pioggia]
    transition:
      sole: [0.6, 0.3, 0.1]
      nuvole: [0.3, 0.4, 0.3]
      pioggia: [0.2, 0.4, 0.4]
    questions:
      - stationary
  working: |
    distribuzione stazionaria (s = sole, n = nuvole, p = pioggia)
    catena irriducibile e aperiodica quindi è unica

    s = 0,6s + 0,3n + 0,2p
    n = 0,3s + 0,4n + 0,4p
    p = 0,1s + 0,3n + 0,4p   (ridondante)
    s + n + p = 1

    dalla prima: 4s = 3n + 2p  =>  2p = 4s - 3n
    nella seconda: 6n = 3s + 4p = 3s + 8s - 6n  =>  n = 11/12 s
    quindi p = 5/8 s

    s(1 + 11/12 + 5/8) = 1  =>  s = 24/61

    π = (24/61; 22/61; 15/61) ≈ (0,393; 0,361; 0,246)
    alla lunga piove il 24,6% dei giorni
- name: b09.tex
  about: Lecturer's LaTeX with a pmatrix square, a three-step probability and balance equations.
  calculations: [6, 7, 8, 13, 17, 18, 19, 21, 23]
  mistake: null
  problem: |
    title: Taxi
    states: [a, b, c]
    transition:
      a: [0, 1/2, 1/2]
      b: [1/3, 1/3, 1/3]
      c: [1/4, 3/4, 0]
    questions:
      - power 2
      - P(X3=c | X0=a)
      - stationary
  working: |
    \subsection*{Sheet 2, Question 1 (the taxi)}
    \begin{enumerate}
    \item[(i)] Squaring the transition matrix,
    \[
    P^2 = \begin{pmatrix}
    7/24 & 13/24 & 1/6 \\
    7/36 & 19/36 & 5/18 \\
    1/4 & 3/8 & 3/8
    \end{pmatrix}.
    \]
    \item[(ii)] There is no need for the whole of $P^3$. By Chapman--Kolmogorov,
    \[
    p_{ac}^{(3)} = \tfrac{7}{24}\cdot\tfrac12 + \tfrac{13}{24}\cdot\tfrac13 + \tfrac16\cdot 0 = \tfrac{47}{144}.
    \]
    \item[(iii)] The equations $\pi P=\pi$ read
    \begin{align*}
    \pi_a &= \tfrac13\pi_b + \tfrac14\pi_c,\\
    \pi_b &= \tfrac12\pi_a + \tfrac13\pi_b + \tfrac34\pi_c,\\
    \pi_c &= \tfrac12\pi_a + \tfrac13\pi_b.
    \end{align*}
    Subtracting the first from the last gives $\pi_c = \frac65\pi_a$, whence $\pi_b = \frac{21}{10}\pi_a$.
    Since the entries sum to one,
    \[ \boxed{\pi = \tfrac{1}{43}\,(10,\,21,\,12)}. \]
    \end{enumerate}
- name: b10.txt
  about: First-step equations for gambler's ruin with a slip adding 0.24 and 0.24.
  calculations: [3, 4, 5, 6, 9, 10, 11, 13, 14, 16]
  mistake: 10
  problem: |
    title: Ruin
    states: [0, 1, 2, 3, 4]
    transition:
      0: [1, 0, 0, 0, 0]
      1: [3/5, 0, 2/5, 0, 0]
      2: [0, 3/5, 0, 2/5, 0]
      3: [0, 0, 3/5, 0, 2/5]
      4: [0, 0, 0, 0, 1]
    questions:
      - absorption
  working: |
    Q3 gambler. h_i = prob reach 4 before going broke, from i

    h0 = 0, h4 = 1
    h1 = 0.4 h2
    h2 = 0.6 h1 + 0.4 h3
    h3 = 0.6 h2 + 0.4

    sub into middle one
    h2 = 0.24 h2 + 0.24 h2 + 0.16
    h2 = 0.46 h2 + 0.16
    h2 = 0.16/0.54 = 0.2963

    h1 = 0.4 x 0.2963 = 0.1185
    h3 = 0.6 x 0.2963 + 0.4 = 0.5778

    ruin probs are 1 - these: 0.8815, 0.7037, 0.4222
- name: b11.md
  about: Italian Markdown on absorption probabilities and times through the fundamental matrix.
  calculations: [5, 7, 9, 15, 16, 20, 21, 23]
  mistake: null
  problem: |
    title: Corso
    states: [I, II, L, R]
    transition:
      I: [0.2, 0.6, 0, 0.2]
      II: [0, 0.3, 0.6, 0.1]
      L: [0, 0, 1, 0]
      R: [0, 0, 0, 1]
    questions:
      - absorption
  working: |
    # Esercizio 4: laurea o ritiro

    Gli stati **L** e **R** sono assorbenti, **I** e **II** transitori. In forma canonica:

    $$Q = \begin{pmatrix} 0,2 & 0,6 \\ 0 & 0,3 \end{pmatrix} \qquad R = \begin{pmatrix} 0 & 0,2 \\ 0,6 & 0,1 \end{pmatrix}$$

    Il determinante di $I-Q$ è $0,8 \cdot 0,7 = 0,56$, quindi la matrice fondamentale è

    $$N = (I-Q)^{-1} = \begin{pmatrix} 1,25 & 1,071 \\ 0 & 1,429 \end{pmatrix}$$

    Probabilità di assorbimento, $B = NR$:

    | da | laurea | ritiro |
    |----|--------|--------|
    | I | 0,643 | 0,357 |
    | II | 0,857 | 0,143 |

    Tempi medi (somme per riga di $N$):

    - $t_I = 1,25 + 1,071 = 2,321$ anni
    - $t_{II} = 1,429$ anni

    > Una matricola si laurea con probabilità del 64,3%.
- name: b12.txt
  about: Expected hitting times of a mouse in a maze by first-step equations in fractions.
  calculations: [4, 5, 6, 7, 9, 10, 12, 13, 14, 16]
  mistake: null
  problem: |
    title: Maze
    states: [1, 2, 3, 4]
    transition:
      1: [0, 2/3, 1/3, 0]
      2: [1/4, 0, 1/4, 1/2]
      3: [1/2, 1/4, 0, 1/4]
      4: [0, 1/2, 1/2, 0]
    questions:
      - hitting 4
  working: |
    Mouse in maze. Let k(i) be the expected no. of moves to get to room 4 from room i.
    Condition on first step:

      k(4) = 0
      k(1) = 1 + (2/3)k(2) + (1/3)k(3)     (1)
      k(2) = 1 + (1/4)k(1) + (1/4)k(3)     (2)
      k(3) = 1 + (1/2)k(1) + (1/4)k(2)     (3)

    (1) into (2):  10k(2) = 15 + 4k(3)
    (1) into (3):  10k(3) = 18 + 7k(2)

    so 7.2 k(3) = 28.5, i.e. k(3) = 95/24 (= 3.958)
    then k(2) = 3/2 + (2/5)(95/24) = 37/12
    and k(1) = 1 + 37/18 + 95/72 = 35/8

    Starting in room 1 it takes 4.375 moves on average.
    (It gets there for sure since chain is finite + irreducible.)
- name: b13.tex
  about: Lecturer's LaTeX in Russell and Norvig's style, smoothing day 1 given three days.
  calculations: [5, 7, 12, 13, 18, 19, 22]
  mistake: null
  problem: |
    title: Umbrella
    states: [rain, dry]
    alphabet: [umbrella, none]
    prior: [0.5, 0.5]
    transition:
      rain: [0.7, 0.3]
      dry: [0.3, 0.7]
    emission:
      rain: [0.9, 0.1]
      dry: [0.2, 0.8]
    evidence: [umbrella, umbrella, none]
    questions:
      - filter 2
      - smooth 1
  working: |
    % AI tutorial 7, model answers, 2017/18
    \newcommand{\pv}{\mathbf{P}}
    \newcommand{\vect}[1]{\langle #1 \rangle}
    \textbf{Filtering.} By symmetry the prediction for the first day is
    $\pv(R_1) = \vect{0.5, 0.5}$, and the umbrella updates it to
    \[
    \pv(R_1 \mid u_1) = \alpha \vect{0.9, 0.2}\vect{0.5, 0.5} = \alpha\vect{0.45, 0.1} \approx \vect{0.818, 0.182}.
    \]
    On the second day,
    \begin{align}
    \pv(R_2 \mid u_1) &= \sum_{r_1} \pv(R_2 \mid r_1) P(r_1 \mid u_1) \nonumber\\
      &= \vect{0.7, 0.3} \times 0.818 + \vect{0.3, 0.7} \times 0.182 \approx \vect{0.627, 0.373},\\
    \pv(R_2 \mid u_1, u_2) &= \alpha\vect{0.565, 0.075} \approx \vect{0.883, 0.117}.
    \end{align}

    \textbf{Smoothing.} There is no umbrella on day 3, so the backward messages are
    \begin{align}
    \mathbf{b}_{3:3} &= \vect{0.7(0.1) + 0.3(0.8),\; 0.3(0.1) + 0.7(0.8)} = \vect{0.31, 0.59},\\
    \mathbf{b}_{2:3} &= 0.9 \times 0.31 \times \vect{0.7, 0.3} + 0.2 \times 0.59 \times \vect{0.3, 0.7} = \vect{0.2307, 0.1663}.
    \end{align}
    Hence
    \[ \pv(R_1 \mid u_1, u_2, \neg u_3) = \alpha\,\mathbf{f}_{1:1} \times \mathbf{b}_{2:3} = \alpha\vect{0.1888, 0.0302} \approx \vect{0.862, 0.138}. \]
    Note that hindsight has made rain on day 1 \emph{more} likely.
- name: b14.md
  about: Markdown with code blocks on smoothing, taking the wrong emission entry in the backward step.
  calculations: [6, 7, 8, 9, 15, 16, 17, 20, 22]
  mistake: 16
  problem: |
    title: Sleep
    states: [rested, tired]
    alphabet: [clear, red]
    prior: [0.7, 0.3]
    transition:
      rested: [0.8, 0.2]
      tired: [0.3, 0.7]
    emission:
      rested: [0.9, 0.1]
      tired: [0.4, 0.6]
    evidence: [clear, red, red]
    questions:
      - smooth 2
  working: |
    **Was the student rested on day 2?** (R = rested, T = tired)

    Forward pass, not normalised:

    ```
    f1(R) = 0.65 * 0.9 = 0.585
    f1(T) = 0.35 * 0.4 = 0.14
    f2(R) = 0.1 * (0.585*0.8 + 0.14*0.3) = 0.051
    f2(T) = 0.6 * (0.585*0.2 + 0.14*0.7) = 0.129
    ```

    Backward pass, day 3 was red eyes:

    ```
    b3 = [1, 1]
    b2(R) = 0.8*0.1 + 0.2*0.4 = 0.16
    b2(T) = 0.3*0.1 + 0.7*0.6 = 0.45
    ```

    Multiply: `0.051 * 0.16 = 0.00816` and `0.129 * 0.45 = 0.05805`, which add to 0.06621.

    So P(R on day 2 | all evidence) = 0.00816 / 0.06621 = **0.123**, and tired is **0.877**.
- name: b15.txt
  about: Terse Viterbi notes with a misplaced decimal point that changes the path.
  calculations: [3, 5, 6, 8, 9, 11, 12, 15, 16]
  mistake: 8
  problem: |
    title: Dna
    states: [H, L]
    alphabet: [A, C, G, T]
    initial: [0.5, 0.5]
    transition:
      H: [0.6, 0.4]
      L: [0.3, 0.7]
    emission:
      H: [0.1, 0.4, 0.3, 0.2]
      L: [0.35, 0.15, 0.2, 0.3]
    evidence: [G, C, A, T]
    questions:
      - viterbi
  working: |
    viterbi GCAT

    G: d1(H)=.5*.3=.15   d1(L)=.5*.2=.1

    C: d2(H)=max(.09,.03)*.4=.036  from H
       d2(L)=max(.06,.07)*.15=.0105  from L

    A: d3(H)=max(.0216,.00315)*.1=.0216  from H
       d3(L)=max(.0144,.00735)*.35=.00504  from H

    T: d4(H)=max(.01296,.001512)*.2=.002592  from H
       d4(L)=max(.00864,.003528)*.3=.002592  from H

    tie?? take L
    backtrack L<-H<-H<-H
    path H H H L, p=2.59e-3
- name: b16.tex
  about: Italian LaTeX solution on matrix powers with a slip in one entry of the square.
  calculations: [6, 7, 8, 12, 13, 14, 19]
  mistake: 7
  problem: |
    title: Meteo
    states: [sole, nuvole, pioggia]
    transition:
      sole: [0.6, 0.3, 0.1]
      nuvole: [0.3, 0.4, 0.3]
      pioggia: [0.2, 0.4, 0.4]
    questions:
      - power 2
      - P(X3=pioggia | X0=sole)
  working: |
    \begin{soluzione}
    Numeriamo gli stati nell'ordine sole, nuvole, pioggia.

    \noindent (a) La prima riga di $P^2$ si ottiene col prodotto righe per colonne:
    \begin{gather*}
    p^{(2)}_{11} = 0,6\cdot 0,6 + 0,3\cdot 0,3 + 0,1\cdot 0,2 = 0,47 \\
    p^{(2)}_{12} = 0,6\cdot 0,3 + 0,3\cdot 0,4 + 0,1\cdot 0,4 = 0,32 \\
    p^{(2)}_{13} = 1 - 0,47 - 0,32 = 0,21
    \end{gather*}
    e procedendo allo stesso modo per le altre
    $$ P^2 = \left[\begin{array}{ccc}
    0,47 & 0,32 & 0,21\\
    0,36 & 0,37 & 0,27\\
    0,32 & 0,38 & 0,30
    \end{array}\right] $$

    \noindent (b) Per l'equazione di Chapman--Kolmogorov si ha
    $$ \mathbb{P}(X_3=\text{pioggia}\,|\,X_0=\text{sole}) = \sum_k p^{(2)}_{1k}\,p_{k3}
     = 0,47\cdot 0,1 + 0,32\cdot 0,3 + 0,21\cdot 0,4 = 0,227. $$
    \end{soluzione}
- name: b17.txt
  about: Chatty notes on a two-state chain with matrices typed in rows.
  calculations: [3, 5, 6, 8, 9, 12, 15, 16, 17]
  mistake: null
  problem: |
    title: Server
    states: [up, down]
    transition:
      up: [0.9, 0.1]
      down: [0.6, 0.4]
    questions:
      - power 3
      - P(X2=up | X0=down)
      - stationary
  working: |
    Server question

    P = [0.9 0.1; 0.6 0.4]

    P^2 = | 0.87  0.13 |
          | 0.78  0.22 |

    P^3 = P^2 * P = | 0.861  0.139 |
                    | 0.834  0.166 |

    If it's down now, two ways to be up in 2 hrs: down-up-up or down-down-up,
    which is 0.6*0.9 + 0.4*0.6 = 0.78 (agrees w/ P^2, good)

    Long run: flow out of up = flow into up
    0.1 pi_up = 0.6 pi_down
    pi_up + pi_down = 1
    --> pi_down = 1/7 = 0.143, pi_up = 6/7 = 0.857

    rows of P^3 are already pretty close to that
- name: b18.md
  about: Italian Markdown backward pass with a slip in one product.
  calculations: [5, 7, 8, 10, 11, 13, 16, 19]
  mistake: 10
  problem: |
    title: Icecream
    states: [hot, cold]
    alphabet: [1, 2, 3]
    initial: [0.6, 0.4]
    transition:
      hot: [0.7, 0.3]
      cold: [0.4, 0.6]
    emission:
      hot: [0.1, 0.3, 0.6]
      cold: [0.5, 0.4, 0.1]
    evidence: [3, 1, 2]
    questions:
      - smooth 1
      - likelihood
  working: |
    ### Gelati: algoritmo backward

    Osservazioni 3, 1, 2. Stati: h (hot), c (cold).

    1. Inizializzo: $\beta_3(h)=\beta_3(c)=1$
    2. Passo $t=2$:
       - $\beta_2(h) = 0{,}7\cdot0{,}3 + 0{,}3\cdot0{,}4 = 0{,}33$
       - $\beta_2(c) = 0{,}4\cdot0{,}3 + 0{,}6\cdot0{,}4 = 0{,}36$
    3. Passo $t=1$:
       - $\beta_1(h) = 0{,}7\cdot0{,}1\cdot0{,}33 + 0{,}3\cdot0{,}5\cdot0{,}36 = 0{,}0231 + 0{,}045 = 0{,}0681$
       - $\beta_1(c) = 0{,}4\cdot0{,}1\cdot0{,}33 + 0{,}6\cdot0{,}5\cdot0{,}36 = 0{,}1212$

    Dato che $\alpha_1 = (0{,}36;\ 0{,}04)$, la verosimiglianza è

    $$
    P(O) = 0{,}36\cdot0{,}0681 + 0{,}04\cdot0{,}1212 = 0{,}02452 + 0{,}00485 = 0{,}02937
    $$

    e infine $\gamma_1(h) = \frac{0{,}02452}{0{,}02937} \approx 0{,}835$, $\gamma_1(c) \approx 0{,}165$.

    Il primo giorno molto probabilmente faceva caldo.
- name: b19.txt
  about: ASCII Baum-Welch with numbered states and expected counts.
  calculations: [4, 5, 6, 7, 9, 10, 13, 14, 15, 18, 19, 22, 23, 24, 25, 26]
  mistake: null
  problem: |
    title: Coin
    states: [F, B]
    alphabet: [H, T]
    initial: [0.6, 0.4]
    transition:
      F: [0.8, 0.2]
      B: [0.3, 0.7]
    emission:
      F: [0.5, 0.5]
      B: [0.9, 0.1]
    evidence: [H, H, T]
    questions:
      - likelihood
      - baum-welch 1
  working: |
    EM for the coin hmm, HHT.  state 1=F 2=B

    fwd
    alpha1 = (0.3, 0.36)
    alpha2 = (0.348*0.5, 0.312*0.9) = (0.174, 0.2808)
    alpha3 = (0.2234*0.5, 0.2314*0.1) = (0.1117, 0.02314)
    L = 0.1349
    bwd
    beta2 = (0.8*0.5+0.2*0.1, 0.3*0.5+0.7*0.1) = (0.42, 0.22)
    beta1 = (0.2076, 0.2016)

    gamma = alpha.*beta/L
    t=1   0.462  0.538
    t=2   0.542  0.458
    t=3   0.828  0.172

    expected transition counts (xi1 + xi2)
    n11 = 0.374+0.516 = 0.890    n12 = 0.088+0.026 = 0.114
    n21 = 0.168+0.312 = 0.480    n22 = 0.370+0.146 = 0.516

    update
    pi' = (0.462, 0.538)
    a11' = 0.890/1.004 = 0.886   a12' = 0.114
    a21' = 0.480/0.996 = 0.482   a22' = 0.518
    b1'(H) = (0.462+0.542)/1.832 = 0.548   b1'(T) = 0.452
    b2'(H) = (0.538+0.458)/1.168 = 0.853   b2'(T) = 0.147
- name: b20.tex
  about: Prose-heavy LaTeX solution for ruin probabilities and expected duration.
  calculations: [5, 8, 9, 10, 13, 14, 18, 19, 20]
  mistake: null
  problem: |
    title: Ruin
    states: [0, 1, 2, 3, 4]
    transition:
      0: [1, 0, 0, 0, 0]
      1: [3/5, 0, 2/5, 0, 0]
      2: [0, 3/5, 0, 2/5, 0]
      3: [0, 0, 3/5, 0, 2/5]
      4: [0, 0, 0, 0, 1]
    questions:
      - absorption
  working: |
    \documentclass{amsart}
    \begin{document}
    \begin{proof}[Solution to Problem 5]
    Let $u_i$ denote the probability that the gambler, holding $i$ pounds, is eventually ruined.
    Clearly $u_0=1$ and $u_4=0$, while first-step analysis yields
    \[
    \begin{cases}
    u_1 = \frac35 + \frac25 u_2,\\
    u_2 = \frac35 u_1 + \frac25 u_3,\\
    u_3 = \frac35 u_2.
    \end{cases}
    \]
    Eliminating the outer unknowns leaves $u_2 = \frac{9}{25} + \frac{12}{25}u_2$, so that
    $u_2 = \frac{9}{13}$, and consequently $u_1 = \frac{57}{65}$ and $u_3 = \frac{27}{65}$.

    For the duration $T$ of the game put $m_i = \mathbb{E}_i[T]$. Many candidates forgot
    to count the first step itself. The correct equations are
    \[ m_1 = 1 + \tfrac25 m_2, \quad m_2 = 1 + \tfrac35 m_1 + \tfrac25 m_3, \quad m_3 = 1 + \tfrac35 m_2, \]
    with solution $(m_1,m_2,m_3) = \left(\frac{33}{13}, \frac{50}{13}, \frac{43}{13}\right)$.
    A game begun with two pounds therefore lasts about $3.85$ rounds on average.
    \end{proof}
    \end{document}
- name: b21.txt
  about: Italian Viterbi notes in fractions with Unicode symbols.
  calculations: [4, 5, 8, 9, 12, 13, 15, 16]
  mistake: null
  problem: |
    title: Urne
    states: [U1, U2]
    alphabet: [rossa, blu]
    initial: [1/2, 1/2]
    transition:
      U1: [2/3, 1/3]
      U2: [1/4, 3/4]
    emission:
      U1: [3/4, 1/4]
      U2: [1/3, 2/3]
    evidence: [rossa, blu, rossa]
    questions:
      - viterbi
  working: |
    urne, seq. più probabile per rossa-blu-rossa

    1° estrazione
    δ1(U1) = 1/2·3/4 = 3/8
    δ1(U2) = 1/2·1/3 = 1/6

    2° estrazione (blu)
    δ2(U1) = max{3/8·2/3 ; 1/6·1/4}·1/4 = 1/16   ψ=U1
    δ2(U2) = max{3/8·1/3 ; 1/6·3/4}·2/3 = 1/12   pari, indifferente

    3° estrazione (rossa)
    δ3(U1) = max{1/24 ; 1/48}·3/4 = 1/32   ψ=U1
    δ3(U2) = max{1/48 ; 1/16}·1/3 = 1/48   ψ=U2

    il max è 1/32 ≈ 0,0313 xché 1/32 > 1/48
    tornando indietro: U1 → U1 → U1
- name: b22.md
  about: Plain Markdown with tables of prior, likelihood and posterior for filtering and prediction.
  calculations: [8, 9, 10, 16, 17, 18, 22, 23, 24, 26]
  mistake: null
  problem: |
    title: Robot
    states: [A, B, C]
    alphabet: [wall, door]
    initial: [0.5, 0.3, 0.2]
    transition:
      A: [0.2, 0.7, 0.1]
      B: [0.1, 0.3, 0.6]
      C: [0.5, 0, 0.5]
    emission:
      A: [0.9, 0.1]
      B: [0.3, 0.7]
      C: [0.6, 0.4]
    evidence: [door, wall]
    questions:
      - filter 2
      - predict 3
      - likelihood
  working: |
    Robot in three rooms
    ====================

    Step 1, the sensor says *door*.

    | room | prior | likelihood | product | posterior |
    |:--|--:|--:|--:|--:|
    | A | 0.5 | 0.1 | 0.05 | 0.1471 |
    | B | 0.3 | 0.7 | 0.21 | 0.6176 |
    | C | 0.2 | 0.4 | 0.08 | 0.2353 |

    Step 2, the robot moves and the sensor says *wall*.

    | room | predicted | likelihood | product | posterior |
    |:--|--:|--:|--:|--:|
    | A | 0.2088 | 0.9 | 0.1879 | 0.326 |
    | B | 0.2882 | 0.3 | 0.0865 | 0.150 |
    | C | 0.5029 | 0.6 | 0.3018 | 0.524 |

    One more move with no reading:

    - Pr(X3 = A | door, wall) = 0.326(0.2) + 0.150(0.1) + 0.524(0.5) = 0.342
    - Pr(X3 = B | door, wall) = 0.326(0.7) + 0.150(0.3) = 0.273
    - Pr(X3 = C | door, wall) = 0.326(0.1) + 0.150(0.6) + 0.524(0.5) = 0.385

    The product columns add up to 0.34 and 0.5762, so Pr(door, wall) = 0.34 x 0.5762 = 0.196.
- name: b23.tex
  about: Italian LaTeX with filtering in matrix form using siunitx, then two steps of prediction.
  calculations: [4, 6, 7, 8, 9, 10, 11, 13, 17, 18]
  mistake: null
  problem: |
    title: Macchina
    states: [ok, guasta]
    alphabet: [buono, difettoso]
    prior: [0.8, 0.2]
    transition:
      ok: [0.9, 0.1]
      guasta: [0.4, 0.6]
    emission:
      ok: [0.95, 0.05]
      guasta: [0.3, 0.7]
    evidence: [buono, difettoso, difettoso]
    questions:
      - filter 3
      - predict 5
  working: |
    % Intelligenza Artificiale, a.a. 2020/21, secondo compitino
    \subsubsection*{Soluzione}
    Usiamo la forma matriciale $\mathbf f_{t} \propto O_t T^\top \mathbf f_{t-1}$, con
    $O_b = \operatorname{diag}(\num{0,95};\ \num{0,3})$ e $O_d = \operatorname{diag}(\num{0,05};\ \num{0,7})$.
    \begin{align*}
    \mathbf f_1 &\propto O_b \begin{bmatrix}\num{0,8}\\ \num{0,2}\end{bmatrix} = \begin{bmatrix}\num{0,76}\\ \num{0,06}\end{bmatrix}
      &\Rightarrow\quad \mathbf f_1 &= (\num{0,9268};\ \num{0,0732})^\top \\
    \mathbf f_2 &\propto O_d \begin{bmatrix}\num{0,8634}\\ \num{0,1366}\end{bmatrix} = \begin{bmatrix}\num{0,0432}\\ \num{0,0956}\end{bmatrix}
      &\Rightarrow\quad \mathbf f_2 &= (\num{0,3111};\ \num{0,6889})^\top \\
    \mathbf f_3 &\propto O_d \begin{bmatrix}\num{0,5555}\\ \num{0,4445}\end{bmatrix} = \begin{bmatrix}\num{0,0278}\\ \num{0,3111}\end{bmatrix}
      &\Rightarrow\quad \mathbf f_3 &= (\num{0,082};\ \num{0,918})^\top
    \end{align*}
    Dopo il terzo pezzo la macchina \`e dunque guasta con probabilit\`a $\num{0,918}$.

    Per la predizione si applica solo il modello di transizione:
    \begin{itemize}
    \item $P(X_4=\mathit{ok}\mid e_{1:3}) = \num{0,9}\cdot\num{0,082} + \num{0,4}\cdot\num{0,918} = \num{0,441}$;
    \item $P(X_5=\mathit{ok}\mid e_{1:3}) = \num{0,9}\cdot\num{0,441} + \num{0,4}\cdot\num{0,559} = \num{0,6205}$.
    \end{itemize}
- name: b24.txt
  about: Balance equations in x, y, z with one wrong table entry, solved faithfully.
  calculations: [4, 5, 6, 8, 9, 11, 12, 14]
  mistake: 4
  problem: |
    title: Taxi
    states: [a, b, c]
    transition:
      a: [0, 1/2, 1/2]
      b: [1/3, 1/3, 1/3]
      c: [1/4, 3/4, 0]
    questions:
      - stationary
  working: |
    taxi - steady state. call it w = (x,y,z) for a,b,c

    wP = w, use columns a and c (dont need b)
    x = y/3 + 3z/4
    z = x/2 + y/3
    x+y+z = 1

    subtract: x - z = 3z/4 - x/2  so 3x/2 = 7z/4  so x = 7z/6
    y/3 = z - 7z/12 = 5z/12  so y = 5z/4

    z(7/6 + 5/4 + 1) = 41z/12 = 1
    z = 12/41, x = 14/41, y = 15/41

    w = (0.341, 0.366, 0.293)
    spends most time in b
