# Model-written and model-labelled, with no sight of the manual or the code. See corpus.py.
- name: a01.txt
  about: Hurried Russell-Norvig filtering and prediction with angle-bracket vectors.
  calculations: [4, 6, 7, 9, 10, 11, 12, 13, 16, 17, 18]
  mistake: null
  problem: |
    # The lecture's umbrella world (after Russell and Norvig).
    title: Umbrella world
    story: You cannot see the weather, but each day you see whether the guard brings an umbrella.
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
    names: {time: day}
    typeset: {umbrella: u, none: \neg u}
    questions:
      - filter 2
      - ask: likelihood
        evidence: [umbrella, umbrella]
      - smooth 1
      - viterbi
      - ask: predict 4
        evidence: [umbrella, umbrella]
  working: |
    AI hw 5, umbrella

    a) filtering, vectors are <rain, dry>
    P(R0) = <0.5, 0.5>
    day 1:
    P(R1) = <0.7,0.3>*0.5 + <0.3,0.7>*0.5 = <0.5,0.5>
    P(R1|u1) = alpha <0.9,0.2><0.5,0.5> = alpha <0.45,0.1> = <0.818,0.182>
    day 2:
    P(R2|u1) = <0.7,0.3>*0.818 + <0.3,0.7>*0.182 ~ <0.627,0.373>
    P(R2|u1,u2) = alpha <0.9,0.2><0.627,0.373>
                = alpha <0.564,0.075>
                ~ <0.883,0.117>
    so about 88% rain

    e) no more evidence, just push it forward twice
    day 3: 0.7*0.883 + 0.3*0.117 = 0.653
    day 4: 0.7*0.653 + 0.3*0.347 = 0.561
    P(R4|u1,u2) = <0.561, 0.439>   (heading back to 50/50)
- name: a02.txt
  about: Italian notes on forward-backward smoothing, with a slip in a backward sum (0,41 for 0,31).
  calculations: [4, 5, 6, 7, 8, 11, 12, 13, 14, 15, 18, 19]
  mistake: 12
  problem: |
    # The umbrella world in Italian, in the lecture's own notation.
    title: Il mondo dell'ombrello
    story: Non vedi il tempo, ma ogni giorno vedi se la guardia porta l'ombrello.
    lang: it
    numbers: decimal
    form: matrix
    explain: true
    states: [pioggia, sereno]
    alphabet: [ombrello, niente]
    prior: 0,5; 0,5
    transition:
      pioggia: 0,7; 0,3
      sereno: 0,3; 0,7
    emission:
      pioggia: 0,9; 0,1
      sereno: 0,2; 0,8
    evidence: ombrello ombrello niente
    names: {state: Rain, evidence: Umbrella, time: giorno}
    typeset: {pioggia: r, sereno: \neg r, ombrello: u, niente: \neg u}
    questions:
      - P(Rain2=pioggia | Umbrella1=ombrello, Umbrella2=ombrello)
      - smooth all
      - viterbi
  working: |
    es. ombrello - smoothing (ordine: pioggia; sereno)

    avanti
    f1 = alfa (0,9*0,5 ; 0,2*0,5) = (0,818 ; 0,182)
    predizione g2: (0,627 ; 0,373)
    f2 = alfa (0,9*0,627 ; 0,2*0,373) = (0,883 ; 0,117)
    predizione g3: (0,653 ; 0,347)
    f3 = alfa (0,1*0,653 ; 0,8*0,347) = (0,190 ; 0,810)

    indietro
    b3 = (1 ; 1)
    b2(p) = 0,7*0,1 + 0,3*0,8 = 0,07 + 0,24 = 0,41
    b2(s) = 0,3*0,1 + 0,7*0,8 = 0,59
    b1(p) = 0,7*0,9*0,41 + 0,3*0,2*0,59 = 0,2937
    b1(s) = 0,3*0,9*0,41 + 0,7*0,2*0,59 = 0,1933

    moltiplico e normalizzo
    giorno 1: (0,818*0,2937 ; 0,182*0,1933) = (0,2402 ; 0,0352) -> (0,872 ; 0,128)
    giorno 2: (0,883*0,41 ; 0,117*0,59) = (0,362 ; 0,069) -> (0,840 ; 0,160)
    giorno 3: uguale al filtraggio
- name: a03.txt
  about: Rabiner forward pass typed quickly with numbered states.
  calculations: [5, 6, 7, 10, 11, 12, 14, 15, 16, 18, 20, 23]
  mistake: null
  problem: |
    # Three states and no symmetry, in Rabiner's notation.
    title: Three moods of a market
    notation: rabiner
    states: [bull, flat, bear]
    alphabet: [up, down]
    initial: [0.5, 0.3, 0.2]
    transition:
      bull: [0.6, 0.3, 0.1]
      flat: [0.2, 0.5, 0.3]
      bear: [0.1, 0.2, 0.7]
    emission:
      bull: [0.8, 0.2]
      flat: [0.5, 0.5]
      bear: [0.1, 0.9]
    evidence: [up, down, down, up]
    questions:
      - likelihood
      - smooth 2
      - viterbi
      - decode
      - pairwise 2
      - path bull flat flat bull
  working: |
    market HMM, problem 1 (evaluation)
    1=bull 2=flat 3=bear, O = U D D U

    init
    a1(1) = .5*.8 = .4
    a1(2) = .3*.5 = .15
    a1(3) = .2*.1 = .02

    t=2 (down)
    a2(1) = [.4*.6 + .15*.2 + .02*.1]*.2 = .272*.2 = .0544
    a2(2) = [.4*.3 + .15*.5 + .02*.2]*.5 = .199*.5 = .0995
    a2(3) = [.4*.1 + .15*.3 + .02*.7]*.9 = .099*.9 = .0891
    t=3 (down)
    a3(1) = .06145*.2 = .01229
    a3(2) = .08389*.5 = .04195
    a3(3) = .09766*.9 = .08789
    t=4 (up), same thing
    a4 = .01964, .02112, .00753

    P(O|lambda) = .01964+.02112+.00753 = .0483

    last q, the path bull flat flat bull:
    P(O,Q) = .5*.8 * .3*.5 * .5*.5 * .2*.8 = .0024
- name: a04.txt
  about: Likelihood by the forward algorithm with the transition matrix used transposed throughout.
  calculations: [4, 6, 7, 9, 10, 11, 12, 13, 14, 15, 17]
  mistake: 6
  problem: |
    # The lecture's baby, whose words hint at the state of its nappy.
    title: The baby and the nappy
    states: [clean, dirty]
    alphabet: [mama, papa, poo-poo, pee-pee]
    prior: uniform
    transition:
      clean: [0.5, 0.5]
      dirty: [0.8, 0.2]
    emission:
      clean: [0.4, 0.4, 0.1, 0.1]
      dirty: [0.1, 0.1, 0.4, 0.4]
    evidence: [mama, mama, pee-pee, pee-pee]
    questions:
      - likelihood
  working: |
    Baby exercise
    c = clean, d = dirty. want P(mama,mama,pee-pee,pee-pee)

    start uniform, P(X0) = (0.5, 0.5)
    one step first:
    P(X1=c) = 0.5x0.5 + 0.5x0.5 = 0.5
    P(X1=d) = 0.8x0.5 + 0.2x0.5 = 0.5

    mama:    l1(c) = 0.4 x 0.5 = 0.2,  l1(d) = 0.1 x 0.5 = 0.05
    mama:    l2(c) = 0.4 x (0.5x0.2 + 0.5x0.05) = 0.05
             l2(d) = 0.1 x (0.8x0.2 + 0.2x0.05) = 0.017
    pee-pee: l3(c) = 0.1 x (0.5x0.05 + 0.5x0.017) = 0.00335
             l3(d) = 0.4 x (0.8x0.05 + 0.2x0.017) = 0.01736
    pee-pee: l4(c) = 0.1 x (0.5x0.00335 + 0.5x0.01736) = 0.001036
             l4(d) = 0.4 x (0.8x0.00335 + 0.2x0.01736) = 0.002461

    add up -> 0.001036 + 0.002461 = 0.0035 approx
- name: a05.txt
  about: Two-step probability, the squared matrix and balance equations in brief notes.
  calculations: [4, 5, 6, 7, 9, 10, 11, 12, 15, 16, 17, 18, 19]
  mistake: null
  problem: |
    # The lecture's Markov chain of yearly grades.
    title: Yearly grades
    story: A student gets last year's grade again with probability 0.6, and each other grade with 0.2.
    states: [A, B, C]
    transition:
      A: [0.6, 0.2, 0.2]
      B: [0.2, 0.6, 0.2]
      C: [0.2, 0.2, 0.6]
    names: {state: G, time: year}
    questions:
      - P(G3=A | G1=B)
      - power 2
      - stationary
      - power n
  working: |
    grades chain

    1) B in yr 1, A in yr 3 => two steps, sum over the middle year
       B->A->A  0.2*0.6 = 0.12
       B->B->A  0.6*0.2 = 0.12
       B->C->A  0.2*0.2 = 0.04
       P(G3=A | G1=B) = 0.12+0.12+0.04 = 0.28

    2) diagonal entries 0.36+0.04+0.04 = 0.44, rest as above
       P^2 = [ 0.44 0.28 0.28
               0.28 0.44 0.28
               0.28 0.28 0.44 ]

    3) pi P = pi
       piA = 0.6 piA + 0.2 piB + 0.2 piC
       piB = 0.2 piA + 0.6 piB + 0.2 piC
       piA + piB + piC = 1
       first one: 0.4 piA = 0.2(1 - piA) so piA = 1/3
       same for the others, pi = (1/3, 1/3, 1/3)
- name: a06.txt
  about: Jurafsky-style Viterbi trellis with an end state, in plain probabilities.
  calculations: [4, 5, 7, 8, 10, 11, 13, 14, 15]
  mistake: null
  problem: |
    # Jason Eisner's ice creams, with the tables of Jurafsky and Martin: the sequence can end, and the trellis is in logarithms.
    title: Ice creams and the weather
    notation: rabiner
    log: 2
    states: [H, C]
    alphabet: [1, 2, 3]
    initial: [.8, .2]
    transition:
      H: [.6, .3]
      C: [.4, .5]
    emission:
      H: [.2, .4, .4]
      C: [.5, .4, .1]
    end: [.1, .1]
    evidence: [3, 1, 3]
    questions:
      - likelihood
      - viterbi
      - expected-counts
  working: |
    NLP wk4 - ice cream viterbi, obs 3 1 3
    (didnt bother with logs til the end)

    v1(H) = P(H|start)P(3|H) = .8*.4 = .32
    v1(C) = P(C|start)P(3|C) = .2*.1 = .02

    v2(H) = max(.32*.6, .02*.4) * .2 = .0384    bp H
    v2(C) = max(.32*.3, .02*.5) * .5 = .048     bp H

    v3(H) = max(.0384*.6*.4, .048*.4*.4) = max(.009216, .00768) = .009216   bp H
    v3(C) = max(.0384*.3*.1, .048*.5*.1) = max(.001152, .0024) = .0024   bp C

    end: max(.009216*.1, .0024*.1) = 9.216e-4, from H
    backtrace: H H H
    log2 = -10.08
    nb C wins at t=2 but isnt on the best path!!
- name: a07.txt
  about: Filtering and prediction for a pump, forgetting to normalise at the third step.
  calculations: [4, 5, 6, 8, 9, 10, 12, 14, 17, 18]
  mistake: 14
  problem: |
    states: [ok, worn]
    alphabet: [quiet, noisy]
    prior: [0.54, 0.46]
    transition:
      ok: [0.85, 0.15]
      worn: [0.35, 0.65]
    emission:
      ok: [0.8, 0.2]
      worn: [0.3, 0.7]
    evidence: [noisy, noisy, quiet]
    questions:
      - filter 3
      - predict 4
      - likelihood
      - smooth 1
  working: |
    pump question. order is (ok, worn)

    t=1
    predict: ok = .54*.85 + .46*.35 = .62, worn = .38
    heard noisy: (.62*.2, .38*.7) = (.124, .266), sum .39
    belief = (.318, .682)
    t=2
    predict: ok = .318*.85 + .682*.35 = .509, worn = .491
    noisy again: (.1018, .3437), sum .4455
    belief = (.2285, .7715)
    t=3
    predict: ok = .2285*.85 + .7715*.35 = .4643, worn = .5357
    quiet this time
    P(X3 | e1:3) = (.4643*.8, .5357*.3) = (.3714, .1607)

    prediction for t=4
    P(X4=ok | e1:3) = .3714*.85 + .1607*.35 = .372
    P(X4=worn | e1:3) = .3714*.15 + .1607*.65 = .160
    so probably fine tomorrow
- name: a08.txt
  about: Italian notes solving balance equations by substitution.
  calculations: [5, 6, 7, 8, 10, 11, 12, 13, 14, 17]
  mistake: null
  problem: |
    states: [stazione, centro, parco]
    transition:
      stazione: [0.5, 0.3, 0.2]
      centro: [0.1, 0.6, 0.3]
      parco: [0.2, 0.2, 0.6]
    questions:
      - stationary
      - P(X2=parco | X0=stazione)
      - power 3
  working: |
    Bici - distribuzione stazionaria
    chiamo x = stazione, y = centro, z = parco

    eq. di bilancio:
    x = 0,5x + 0,1y + 0,2z
    y = 0,3x + 0,6y + 0,2z
    z = 0,2x + 0,3y + 0,6z   (ridondante)
    x + y + z = 1

    dalla prima 0,2z = 0,5x - 0,1y
    sostituisco nella seconda: 0,4y = 0,8x - 0,1y  =>  y = 1,6x
    quindi z = 1,7x
    x(1 + 1,6 + 1,7) = 1  =>  x = 1/4,3 = 0,2326
    y = 0,3721   z = 0,3953

    poi, da stazione a parco in due passi:
    P(X2=parco | X0=stazione) = 0,5*0,2 + 0,3*0,3 + 0,2*0,6 = 0,31
- name: a09.txt
  about: Norris-style mean hitting times with a slip when collecting a coefficient.
  calculations: [4, 5, 6, 7, 10, 11, 12, 13, 14, 15, 17]
  mistake: 10
  problem: |
    states: [1, 2, 3, 4]
    transition:
      1: [0, 1/2, 1/2, 0]
      2: [1/3, 0, 0, 2/3]
      3: [1/4, 1/2, 0, 1/4]
      4: [1, 0, 0, 0]
    questions:
      - stationary
      - hitting 4
  working: |
    Sheet 2 Q3 (frog)
    k_i = E_i(time to hit 4). condition on first jump

    k_4 = 0
    k_1 = 1 + (1/2)k_2 + (1/2)k_3
    k_2 = 1 + (1/3)k_1
    k_3 = 1 + (1/4)k_1 + (1/2)k_2

    sub k_2 in:
    k_3 = 3/2 + (7/12)k_1
    k_1 = 1 + 1/2 + k_1/6 + 3/4 + (7/24)k_1
        = 9/4 + (11/24)k_1
    (13/24) k_1 = 9/4
    k_1 = 54/13 = 4.154
    k_2 = 1 + 18/13 = 31/13,  k_3 = 51/13

    chain is finite + irreducible so h_i = 1 for all i
- name: a10.txt
  about: Italian Viterbi notes with unnormalised messages.
  calculations: [4, 6, 7, 9, 10, 13]
  mistake: null
  problem: |
    # The umbrella world in Italian, in the lecture's own notation.
    title: Il mondo dell'ombrello
    story: Non vedi il tempo, ma ogni giorno vedi se la guardia porta l'ombrello.
    lang: it
    numbers: decimal
    form: matrix
    explain: true
    states: [pioggia, sereno]
    alphabet: [ombrello, niente]
    prior: 0,5; 0,5
    transition:
      pioggia: 0,7; 0,3
      sereno: 0,3; 0,7
    emission:
      pioggia: 0,9; 0,1
      sereno: 0,2; 0,8
    evidence: ombrello ombrello niente
    names: {state: Rain, evidence: Umbrella, time: giorno}
    typeset: {pioggia: r, sereno: \neg r, ombrello: u, niente: \neg u}
    questions:
      - P(Rain2=pioggia | Umbrella1=ombrello, Umbrella2=ombrello)
      - smooth all
      - viterbi
  working: |
    Viterbi, oss. = ombrello ombrello niente
    P = pioggia, S = sereno. non normalizzo tanto non cambia

    g1) m(P) = 0,5 x 0,9 = 0,45     m(S) = 0,5 x 0,2 = 0,1

    g2) m(P) = 0,9 x max{0,7x0,45 ; 0,3x0,1} = 0,9 x 0,315 = 0,2835  (da P)
        m(S) = 0,2 x max{0,3x0,45 ; 0,7x0,1} = 0,2 x 0,135 = 0,027  (da P)

    g3) m(P) = 0,1 x max{0,1985 ; 0,0081} = 0,01985  (da P)
        m(S) = 0,8 x max{0,08505 ; 0,0189} = 0,06804  (da P)

    vince S, torno indietro con i puntatori
    sequenza piu' probabile: pioggia, pioggia, sereno con prob. congiunta 0,068
- name: a11.md
  about: Markdown with dollar maths on likelihood and smoothing of day 1.
  calculations: [7, 8, 9, 11, 15, 17, 20, 23, 25]
  mistake: null
  problem: |
    # The lecture's umbrella world (after Russell and Norvig).
    title: Umbrella world
    story: You cannot see the weather, but each day you see whether the guard brings an umbrella.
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
    names: {time: day}
    typeset: {umbrella: u, none: \neg u}
    questions:
      - filter 2
      - ask: likelihood
        evidence: [umbrella, umbrella]
      - smooth 1
      - viterbi
      - ask: predict 4
        evidence: [umbrella, umbrella]
  working: |
    # Umbrella world: tutorial notes

    ## Likelihood of two umbrellas

    Run the forward pass but *don't* normalise.

    - $\ell_{1:1} = \langle 0.5 \cdot 0.9,\ 0.5 \cdot 0.2 \rangle = \langle 0.45, 0.10 \rangle$
    - $\ell_{1:2}(r) = 0.9\,(0.7 \cdot 0.45 + 0.3 \cdot 0.10) = 0.3105$
    - $\ell_{1:2}(\neg r) = 0.2\,(0.3 \cdot 0.45 + 0.7 \cdot 0.10) = 0.041$

    So $P(u_1, u_2) = 0.3105 + 0.041 = \mathbf{0.3515}$.

    ## Smoothing day 1

    Now we use all three days. The backward message starts at $b_{4:3} = \langle 1, 1\rangle$.

    $$b_{3:3} = \langle 0.7 \cdot 0.1 + 0.3 \cdot 0.8,\; 0.3 \cdot 0.1 + 0.7 \cdot 0.8 \rangle = \langle 0.31, 0.59 \rangle$$

    $$
    b_{2:3} = 0.9 \cdot 0.31 \langle 0.7, 0.3\rangle + 0.2 \cdot 0.59 \langle 0.3, 0.7\rangle = \langle 0.2307, 0.1663 \rangle
    $$

    $$P(R_1 \mid u_1, u_2, \neg u_3) = \alpha \langle 0.818, 0.182\rangle \times \langle 0.2307, 0.1663\rangle \approx \langle 0.862, 0.138\rangle$$

    > Hindsight raises the chance of rain from 0.818 to 0.862.
- name: a12.md
  about: Markdown Viterbi table with a wrong transition entry (bear to flat read as 0.3) in the last step.
  calculations: [7, 8, 9, 13, 14, 15, 19]
  mistake: 14
  problem: |
    # Three states and no symmetry, in Rabiner's notation.
    title: Three moods of a market
    notation: rabiner
    states: [bull, flat, bear]
    alphabet: [up, down]
    initial: [0.5, 0.3, 0.2]
    transition:
      bull: [0.6, 0.3, 0.1]
      flat: [0.2, 0.5, 0.3]
      bear: [0.1, 0.2, 0.7]
    emission:
      bull: [0.8, 0.2]
      flat: [0.5, 0.5]
      bear: [0.1, 0.9]
    evidence: [up, down, down, up]
    questions:
      - likelihood
      - smooth 2
      - viterbi
      - decode
      - pairwise 2
      - path bull flat flat bull
  working: |
    ## Market: most likely sequence

    Rule: δ_t(j) = max_i δ_{t-1}(i) · a_ij · b_j(o_t). Best predecessor in brackets.

    | t | obs | bull | flat | bear |
    |---|-----|------|------|------|
    | 1 | up | 0.4 | 0.15 | 0.02 |
    | 2 | down | 0.048 (bull) | 0.06 (bull) | 0.0405 (flat) |
    | 3 | down | 0.00576 (bull) | 0.015 (flat) | 0.02552 (bear) |

    Last step (up) in full, since it's close:

    * δ4(bull) = max(0.00576×0.6, 0.015×0.2, 0.02552×0.1) × 0.8 = 0.002765, from bull
    * δ4(flat) = max(0.00576×0.3, 0.015×0.5, 0.02552×0.3) × 0.5 = 0.003828, from bear
    * δ4(bear) = max(0.00576×0.1, 0.015×0.3, 0.02552×0.7) × 0.1 = 0.001786, from bear

    The largest is flat. Following the pointers back gives

    **flat → bear → bear → flat**, with P* ≈ 0.00383.
- name: a13.md
  about: Italian Markdown with a forward-backward table for likelihood and smoothing.
  calculations: [4, 8, 9, 10, 12, 14, 18, 20]
  mistake: null
  problem: |
    states: [ok, worn]
    alphabet: [quiet, noisy]
    prior: [0.54, 0.46]
    transition:
      ok: [0.85, 0.15]
      worn: [0.35, 0.65]
    emission:
      ok: [0.8, 0.2]
      worn: [0.3, 0.7]
    evidence: [noisy, noisy, quiet]
    questions:
      - filter 3
      - predict 4
      - likelihood
      - smooth 1
  working: |
    # Esercizio della pompa

    Osservazioni: *noisy, noisy, quiet*. Prima faccio un passo di transizione dal tempo 0:
    $P(X_1 = ok) = 0{,}54 \cdot 0{,}85 + 0{,}46 \cdot 0{,}35 = 0{,}62$.

    | $t$ | $\alpha_t(ok)$ | $\alpha_t(worn)$ | $\beta_t(ok)$ | $\beta_t(worn)$ |
    |:-:|--:|--:|--:|--:|
    | 1 | 0,124 | 0,266 | 0,1731 | 0,2669 |
    | 2 | 0,0397 | 0,1341 | 0,725 | 0,475 |
    | 3 | 0,06453 | 0,02793 | 1 | 1 |

    Ad esempio $\beta_2(ok) = 0,85 \cdot 0,8 + 0,15 \cdot 0,3 = 0,725$.

    **Verosimiglianza.** $P(e_{1:3}) = 0,06453 + 0,02793 = 0,09246$

    **Smoothing al tempo 1.**

    $$\gamma_1(ok) = \frac{0,124 \cdot 0,1731}{0,09246} \approx 0,232$$

    e quindi la pompa era già usurata con probabilità 0,768.
- name: a14.md
  about: Grinstead and Snell fundamental matrix in Markdown with code blocks.
  calculations: [6, 7, 10, 13, 14, 19, 20, 26, 27, 29]
  mistake: null
  problem: |
    states: [Y1, Y2, grad, drop]
    transition:
      Y1: [0.2, 0.7, 0, 0.1]
      Y2: [0, 0.15, 0.8, 0.05]
      grad: [0, 0, 1, 0]
      drop: [0, 0, 0, 1]
    questions:
      - absorption
  working: |
    ### Two-year course (absorbing chain)

    Transient states are Y1, Y2; absorbing are grad, drop. Canonical form:

    ```
    Q = | 0.2  0.7  |      R = | 0    0.1  |
        | 0    0.15 |          | 0.8  0.05 |
    ```

    `det(I - Q) = 0.8 * 0.85 = 0.68`, so

    ```
    N = (I - Q)^-1 = | 1.25  1.029 |
                     | 0     1.176 |
    ```

    Expected years to absorption, t = Nc:

    1. from Y1: 1.25 + 1.029 = **2.279**
    2. from Y2: **1.176**

    Absorption probabilities, B = NR:

    | start | grad | drop |
    |---|---|---|
    | Y1 | 0.8235 | 0.1765 |
    | Y2 | 0.9412 | 0.0588 |

    About 82% of new students graduate.
- name: a15.md
  about: Counting and add-one estimates for a tagger, with the wrong vocabulary size for Verb.
  calculations: [7, 8, 9, 10, 11, 12, 16, 20, 21, 22, 26, 27, 28, 29]
  mistake: 28
  problem: |
    # Counting needs data, and no tables.
    title: Learning a tagger by counting
    states: [Det, Noun, Verb]
    alphabet: [the, cat, fish, swim]
    data:
      - {evidence: the fish swim, states: Det Noun Verb, times: 2}
      - {evidence: the cat, states: Det Noun}
      - {evidence: fish fish, states: Noun Verb}
    questions:
      - count
      - ask: count
        add: 1
  working: |
    # Tagger by counting

    First sentence counts twice, so there are 4 sentences.

    ## MLE

    - start: P(Det) = 3/4, P(Noun) = 1/4, P(Verb) = 0
    - P(Noun|Det) = C(Det,Noun)/C(Det) = 3/3 = 1
    - P(Verb|Noun) = 3/3 = 1 (the Noun in "the cat" has no successor)
    - P(the|Det) = 3/3 = 1
    - P(fish|Noun) = 3/4, P(cat|Noun) = 1/4
    - P(swim|Verb) = 2/3, P(fish|Verb) = 1/3

    ## Add-one

    Start: (3+1)/(4+3) = 4/7 for Det, 2/7 for Noun, 1/7 for Verb.

    | from \ to | Det | Noun | Verb |
    |---|---|---|---|
    | Det | 1/6 | 4/6 | 1/6 |
    | Noun | 1/6 | 1/6 | 4/6 |
    | Verb | 1/3 | 1/3 | 1/3 |

    Emissions:

    - P(the|Det) = (3+1)/(3+4) = 0.571, other words 1/7
    - P(fish|Noun) = (3+1)/(4+4) = 0.5, P(cat|Noun) = 0.25, others 0.125
    - P(swim|Verb) = (2+1)/(3+3) = 0.5
    - P(fish|Verb) = (1+1)/6 = 0.333, others 1/6
- name: a16.md
  about: Italian Markdown on ruin probabilities by first-step equations, symbolic and then numeric.
  calculations: [4, 8, 9, 10, 14, 16, 18]
  mistake: null
  problem: |
    # Gambler's ruin, as formulas in the chance p of winning a round.
    title: Gambler's ruin
    states: [0, 1, 2, 3, 4]
    transition:
      0: {0: 1}
      1: {0: 1 - p, 2: p}
      2: {1: 1 - p, 3: p}
      3: {2: 1 - p, 4: p}
      4: {4: 1}
    questions:
      - classify
      - absorption
      - hitting 4
  working: |
    ## Rovina del giocatore

    Sia $h_i$ la probabilità di arrivare a 4 partendo da $i$, e $q = 1-p$.
    Ovviamente $h_0 = 0$ e $h_4 = 1$. Analisi del primo passo:

    $$
    \begin{cases}
    h_1 = p\,h_2 \\
    h_2 = q\,h_1 + p\,h_3 \\
    h_3 = q\,h_2 + p
    \end{cases}
    $$

    Sostituendo, $h_2 = 2pq\,h_2 + p^2$, da cui

    $$h_2 = \frac{p^2}{1-2pq}, \qquad h_1 = \frac{p^3}{1-2pq}, \qquad h_3 = p + \frac{p^2 q}{1-2pq}.$$

    *Controllo* con $p = 0,4$: $h_2 = 0,16/0,52 \approx 0,308$, $h_1 \approx 0,123$, $h_3 \approx 0,585$.
- name: a17.tex
  about: A lecturer's Rabiner-style backward pass and state posterior with macros.
  calculations: [10, 11, 13, 15, 16, 17, 18, 19, 21, 24, 27]
  mistake: null
  problem: |
    # Three states and no symmetry, in Rabiner's notation.
    title: Three moods of a market
    notation: rabiner
    states: [bull, flat, bear]
    alphabet: [up, down]
    initial: [0.5, 0.3, 0.2]
    transition:
      bull: [0.6, 0.3, 0.1]
      flat: [0.2, 0.5, 0.3]
      bear: [0.1, 0.2, 0.7]
    emission:
      bull: [0.8, 0.2]
      flat: [0.5, 0.5]
      bear: [0.1, 0.9]
    evidence: [up, down, down, up]
    questions:
      - likelihood
      - smooth 2
      - viterbi
      - decode
      - pairwise 2
      - path bull flat flat bull
  working: |
    \documentclass[11pt]{article}
    \usepackage{amsmath}
    \newcommand{\fw}[2]{\alpha_{#1}(\mathrm{#2})}
    \newcommand{\bw}[2]{\beta_{#1}(\mathrm{#2})}
    \newcommand{\lik}{P(O\mid\lambda)}
    \begin{document}
    \section*{Solution 4: the market on day 2}
    Two forward steps give
    \begin{align*}
    \fw{1}{bull} &= 0.4, & \fw{1}{flat} &= 0.15, & \fw{1}{bear} &= 0.02,\\
    \fw{2}{bull} &= 0.0544, & \fw{2}{flat} &= 0.0995, & \fw{2}{bear} &= 0.0891.
    \end{align*}
    Going backwards from $\beta_4(i)=1$,
    \begin{align*}
    \bw{3}{bull} &= (0.6)(0.8)+(0.3)(0.5)+(0.1)(0.1) = 0.64\\
    \bw{3}{flat} &= (0.2)(0.8)+(0.5)(0.5)+(0.3)(0.1) = 0.44\\
    \bw{3}{bear} &= (0.1)(0.8)+(0.2)(0.5)+(0.7)(0.1) = 0.25\\[1ex]
    \bw{2}{bull} &= (0.6)(0.2)(0.64)+(0.3)(0.5)(0.44)+(0.1)(0.9)(0.25)\\
     &= 0.1653,
    \end{align*}
    and likewise $\bw{2}{flat}=0.2031$ and $\bw{2}{bear}=0.2143$. There is no need to finish the forward pass:
    \begin{align}
    \lik &= \sum_i \alpha_2(i)\beta_2(i) \nonumber\\
     &= 0.008992+0.020208+0.019094 \approx 0.04829.
    \end{align}
    Hence
    \[ \gamma_2 = \frac{1}{0.04829}\,(0.008992,\ 0.020208,\ 0.019094) \approx (0.186,\ 0.418,\ 0.395). \]
    \end{document}
- name: a18.tex
  about: An Italian lecturer's matrix-form filtering in LaTeX.
  calculations: [9, 10, 13, 14, 15, 16, 19]
  mistake: null
  problem: |
    # The umbrella world in Italian, in the lecture's own notation.
    title: Il mondo dell'ombrello
    story: Non vedi il tempo, ma ogni giorno vedi se la guardia porta l'ombrello.
    lang: it
    numbers: decimal
    form: matrix
    explain: true
    states: [pioggia, sereno]
    alphabet: [ombrello, niente]
    prior: 0,5; 0,5
    transition:
      pioggia: 0,7; 0,3
      sereno: 0,3; 0,7
    emission:
      pioggia: 0,9; 0,1
      sereno: 0,2; 0,8
    evidence: ombrello ombrello niente
    names: {state: Rain, evidence: Umbrella, time: giorno}
    typeset: {pioggia: r, sereno: \neg r, ombrello: u, niente: \neg u}
    questions:
      - P(Rain2=pioggia | Umbrella1=ombrello, Umbrella2=ombrello)
      - smooth all
      - viterbi
  working: |
    \documentclass[a4paper]{article}
    \usepackage[italian]{babel}
    \usepackage{amsmath,icomma}
    \newcommand{\vett}[2]{\begin{pmatrix}#1\\#2\end{pmatrix}}
    \newcommand{\f}[1]{\mathbf{f}_{1:#1}}
    \newcommand{\T}{\mathbf{T}}
    \begin{document}
    \paragraph{Soluzione.} Usiamo la forma matriciale $\f{t+1}=\alpha\,\mathbf{O}_{t+1}\T^\top\f{t}$, con
    \[ \T=\begin{pmatrix}0,7&0,3\\0,3&0,7\end{pmatrix},\qquad
       \mathbf{O}_1=\mathbf{O}_2=\begin{pmatrix}0,9&0\\0&0,2\end{pmatrix}. \]
    La distribuzione uniforme resta invariata dopo una transizione, dunque
    \begin{align*}
    \f{1} &= \alpha\,\mathbf{O}_1\vett{0,5}{0,5} = \alpha\vett{0,45}{0,10} \simeq \vett{0,818}{0,182},\\
    \T^\top\f{1} &= \vett{0,7\cdot0,818+0,3\cdot0,182}{0,3\cdot0,818+0,7\cdot0,182} \simeq \vett{0,627}{0,373},\\
    \f{2} &= \alpha\vett{0,9\cdot0,627}{0,2\cdot0,373} = \alpha\vett{0,5643}{0,0746}\\
          &\simeq \vett{0,883}{0,117}.
    \end{align*}
    La probabilit\`a richiesta \`e quindi
    \[ \boxed{P(R_2=r\mid u_1,u_2)\simeq 0,883}. \]
    \end{document}
- name: a19.tex
  about: Italian LaTeX matrix powers with an addition slip in one entry of the square, carried into the cube.
  calculations: [11, 12, 13, 18, 19, 20, 23, 24, 25, 28]
  mistake: 13
  problem: |
    states: [stazione, centro, parco]
    transition:
      stazione: [0.5, 0.3, 0.2]
      centro: [0.1, 0.6, 0.3]
      parco: [0.2, 0.2, 0.6]
    questions:
      - stationary
      - P(X2=parco | X0=stazione)
      - power 3
  working: |
    \documentclass{article}
    \usepackage[utf8]{inputenc}
    \usepackage{amsmath,amssymb}
    \newcommand{\Prob}{\mathbb{P}}
    \newcommand{\pn}[2]{p^{(#1)}_{#2}}
    \newcommand{\vg}{{,}}
    \begin{document}
    \subsection*{Esercizio 2 (bike sharing)}
    Numeriamo gli stati: 1 stazione, 2 centro, 3 parco. Per Chapman--Kolmogorov,
    \begin{align*}
    \pn{2}{11} &= 0\vg5\cdot0\vg5+0\vg3\cdot0\vg1+0\vg2\cdot0\vg2 = 0\vg32\\
    \pn{2}{12} &= 0\vg5\cdot0\vg3+0\vg3\cdot0\vg6+0\vg2\cdot0\vg2 = 0\vg37\\
    \pn{2}{13} &= 0\vg5\cdot0\vg2+0\vg3\cdot0\vg3+0\vg2\cdot0\vg6 = 0\vg33
    \end{align*}
    e analogamente per le altre righe:
    \[
    P^2=\begin{pmatrix}
    0{,}32 & 0{,}37 & 0{,}33\\
    0{,}17 & 0{,}45 & 0{,}38\\
    0{,}24 & 0{,}30 & 0{,}46
    \end{pmatrix},\qquad
    P^3=P^2P=\begin{pmatrix}
    0{,}263 & 0{,}384 & 0{,}373\\
    0{,}206 & 0{,}397 & 0{,}397\\
    0{,}242 & 0{,}344 & 0{,}414
    \end{pmatrix}.
    \]
    In particolare $\Prob(X_2=\text{parco}\mid X_0=\text{stazione})=0{,}33$.
    \end{document}
- name: a20.tex
  about: Norris-style LaTeX on the invariant distribution and mean hitting times in fractions.
  calculations: [8, 9, 11, 12, 14, 16, 17, 18, 20, 21, 22]
  mistake: null
  problem: |
    states: [1, 2, 3, 4]
    transition:
      1: [0, 1/2, 1/2, 0]
      2: [1/3, 0, 0, 2/3]
      3: [1/4, 1/2, 0, 1/4]
      4: [1, 0, 0, 0]
    questions:
      - stationary
      - hitting 4
  working: |
    \documentclass{amsart}
    \newcommand{\E}{\mathbb{E}}
    \newcommand{\half}{\tfrac12}
    \newcommand{\fr}[2]{\tfrac{#1}{#2}}
    \begin{document}
    \noindent\textbf{3.} (a) The equations $\pi P=\pi$ read
    \begin{align*}
    \pi_1 &= \fr13\pi_2+\fr14\pi_3+\pi_4, & \pi_2 &= \half\pi_1+\half\pi_3,\\
    \pi_3 &= \half\pi_1, & \pi_4 &= \fr23\pi_2+\fr14\pi_3 .
    \end{align*}
    Thus $\pi_2=\fr34\pi_1$ and $\pi_4=\fr58\pi_1$, and on normalising we find
    \[ \pi=\left(\fr{8}{23},\fr{6}{23},\fr{4}{23},\fr{5}{23}\right). \]

    (b) Set $k_i=\E_i(H^{\{4\}})$, so that $k_4=0$. By the Markov property,
    \begin{align}
    k_1 &= 1+\half k_2+\half k_3,\\
    k_2 &= 1+\fr13 k_1,\\
    k_3 &= 1+\fr14 k_1+\half k_2 = \fr32+\fr{5}{12}k_1 .
    \end{align}
    Substituting (2) and (3) in (1) gives $k_1=\fr94+\fr38k_1$, whence
    \[ k_1=\frac{18}{5},\qquad k_2=\frac{11}{5},\qquad k_3=3. \]
    As a check, the mean return time to $4$ is $m_4=1+k_1=23/5=1/\pi_4$, as it must be.
    \end{document}
- name: a21.tex
  about: The first round of Baum-Welch on two weighted sequences, with a booktabs table.
  calculations: [12, 13, 14, 15, 16, 19, 21, 22, 26, 27, 28]
  mistake: null
  problem: |
    # Baum-Welch on two short sequences.
    title: Two hidden coins
    notation: rabiner
    numbers: decimal
    states: [fair, bent]
    alphabet: [H, T]
    initial: [0.6, 0.4]
    transition:
      fair: [0.7, 0.3]
      bent: [0.4, 0.6]
    emission:
      fair: [0.5, 0.5]
      bent: [0.8, 0.2]
    data:
      - {evidence: H H T, times: 2}
      - {evidence: T H}
    questions:
      - ask: baum-welch 2
        round: 4
  working: |
    \documentclass{article}
    \usepackage{amsmath,booktabs}
    \newcommand{\new}[1]{\bar{#1}}
    \newcommand{\F}{\mathsf{F}}
    \newcommand{\B}{\mathsf{B}}
    \begin{document}
    \section*{Two coins: the first iteration}
    Write $\F$ for fair and $\B$ for bent. \emph{E step.}

    \begin{tabular}{llccccc}\toprule
     & $t$ & $\alpha_t(\F)$ & $\alpha_t(\B)$ & $\beta_t(\F)$ & $\beta_t(\B)$ & $\gamma_t(\F)$\\\midrule
    HHT & 1 & 0.3 & 0.32 & 0.2203 & 0.2356 & 0.4671\\
        & 2 & 0.169 & 0.2256 & 0.41 & 0.32 & 0.4897\\
        & 3 & 0.1043 & 0.0372 & 1 & 1 & 0.7370\\
    TH  & 1 & 0.3 & 0.08 & 0.59 & 0.68 & 0.7649\\
        & 2 & 0.121 & 0.1104 & 1 & 1 & 0.5229\\\bottomrule
    \end{tabular}

    So $P(HHT)=0.1415$ and $P(TH)=0.2314$. Summing the $\xi_t$, with HHT counted twice,
    \begin{align*}
    n_{\F\F} &= 2(0.3043+0.4181)+0.4538 = 1.899 & n_{\F\B} &= 2(0.1628+0.0717)+0.3111 = 0.780\\
    n_{\B\F} &= 2(0.1855+0.3189)+0.0691 = 1.078 & n_{\B\B} &= 2(0.3474+0.1913)+0.1659 = 1.243
    \end{align*}
    \emph{M step.}
    \begin{align*}
    \new\pi_\F &= \frac{2\times0.4671+0.7649}{3} = 0.566\\
    \new a_{\F\F} &= \frac{1.899}{1.899+0.780} = 0.709 & \new a_{\B\F} &= \frac{1.078}{1.078+1.243} = 0.464\\
    \new b_\F(H) &= \frac{2.437}{4.676} = 0.521 & \new b_\B(H) &= \frac{2.563}{3.324} = 0.771
    \end{align*}
    The remaining entries follow by complement. The second iteration is left to the lab.
    \end{document}
- name: a22.tex
  about: One round of Baum-Welch in Italian LaTeX, leaving one term out of the last emission denominator.
  calculations: [9, 10, 11, 12, 13, 15, 17, 18, 19, 23, 24, 25, 26]
  mistake: 26
  problem: |
    states: [U1, U2]
    alphabet: [R, B]
    initial: [0.7, 0.3]
    transition:
      U1: [0.6, 0.4]
      U2: [0.2, 0.8]
    emission:
      U1: [0.9, 0.1]
      U2: [0.3, 0.7]
    evidence: [R, B, R]
    questions:
      - baum-welch 1
  working: |
    \documentclass[12pt]{article}
    \usepackage{amsmath}
    \newcommand{\al}[2]{\alpha_{#1}(#2)}
    \newcommand{\be}[2]{\beta_{#1}(#2)}
    \newcommand{\stima}[1]{\widehat{#1}}
    \begin{document}
    \textbf{Urne: un passo di Baum--Welch.} Indichiamo con 1 e 2 le due urne; $O=R\,B\,R$.
    \begin{align*}
    \al11 &= 0{,}7\cdot0{,}9=0{,}63 & \al12 &= 0{,}3\cdot0{,}3=0{,}09\\
    \al21 &= 0{,}396\cdot0{,}1=0{,}0396 & \al22 &= 0{,}324\cdot0{,}7=0{,}2268\\
    \al31 &= 0{,}06221 & \al32 &= 0{,}05918\\
    \be21 &= 0{,}66 & \be22 &= 0{,}42\\
    \be11 &= 0{,}1572 & \be12 &= 0{,}2484
    \end{align*}
    Dunque $P(O\mid\lambda)=0{,}1214$ e
    \begin{gather*}
    \gamma_1=(0{,}8158;\ 0{,}1842),\quad \gamma_2=(0{,}2153;\ 0{,}7847),\quad \gamma_3=(0{,}5125;\ 0{,}4875),\\
    \xi_1(1,1)=\frac{0{,}63\cdot0{,}6\cdot0{,}1\cdot0{,}66}{0{,}1214}=0{,}2055,\quad \xi_2(1,1)=0{,}1762,\\
    \xi_1(2,1)=0{,}0098,\quad \xi_2(2,1)=0{,}3363.
    \end{gather*}
    Le nuove stime sono $\stima\pi=\gamma_1$ e
    \begin{align*}
    \stima a_{11} &= \frac{0{,}2055+0{,}1762}{0{,}8158+0{,}2153}=0{,}370, & \stima a_{12} &= 0{,}630,\\
    \stima a_{21} &= \frac{0{,}0098+0{,}3363}{0{,}1842+0{,}7847}=0{,}357, & \stima a_{22} &= 0{,}643,\\
    \stima b_1(R) &= \frac{0{,}8158+0{,}5125}{0{,}8158+0{,}2153+0{,}5125}=0{,}861, & \stima b_1(B) &= 0{,}139,\\
    \stima b_2(R) &= \frac{0{,}1842+0{,}4875}{0{,}1842+0{,}7847}=0{,}693, & \stima b_2(B) &= 0{,}307.
    \end{align*}
    \end{document}
- name: a23.tex
  about: Symbolic filtering with an unreliable sensor, in an exam-class solution.
  calculations: [12, 13, 15, 16, 18, 19]
  mistake: null
  problem: |
    # The umbrella world with a sensor that is wrong with probability ε.
    title: An unreliable guard
    states: [rain, dry]
    alphabet: [umbrella, none]
    prior: [0.5, 0.5]
    transition:
      rain: [0.7, 0.3]
      dry: [0.3, 0.7]
    emission:
      rain: [1 - ε, ε]
      dry: [ε, 1 - ε]
    evidence: [umbrella, umbrella, none]
    names: {time: day}
    typeset: {umbrella: u, none: \neg u}
    questions:
      - filter 2
      - likelihood
      - viterbi
  working: |
    \documentclass[answers]{exam}
    \usepackage{amsmath}
    \newcommand{\eps}{\varepsilon}
    \newcommand{\given}{\,|\,}
    \newcommand{\pr}[1]{\Pr\left(#1\right)}
    \begin{document}
    \begin{questions}
    \question How likely is rain on day 2, after two umbrellas?
    \begin{solution}
    The prior is uniform and so is the prediction for day 1. Therefore
    \begin{align*}
    \pr{r_1\given u_1} &= \frac{\frac12(1-\eps)}{\frac12(1-\eps)+\frac12\eps} = 1-\eps,\\
    \pr{r_2\given u_1} &= 0.7(1-\eps)+0.3\eps = 0.7-0.4\eps,\\
    \intertext{and Bayes' rule gives}
    \pr{r_2\given u_1,u_2} &= \frac{(1-\eps)(0.7-0.4\eps)}{(1-\eps)(0.7-0.4\eps)+\eps(0.3+0.4\eps)}\\
     &= \frac{7-11\eps+4\eps^2}{7-8\eps+8\eps^2}.
    \end{align*}
    For instance $\eps=0.1$ yields $5.94/6.28\approx0.946$,
    while a useless guard ($\eps=\frac12$) leaves us at $\frac12$.
    \end{solution}
    \end{questions}
    \end{document}
- name: a24.tex
  about: A lecturer's discursive likelihood computation as a product of normalising constants.
  calculations: [9, 12, 13, 14, 15, 16, 17, 18, 23]
  mistake: null
  problem: |
    # The lecture's baby, whose words hint at the state of its nappy.
    title: The baby and the nappy
    states: [clean, dirty]
    alphabet: [mama, papa, poo-poo, pee-pee]
    prior: uniform
    transition:
      clean: [0.5, 0.5]
      dirty: [0.8, 0.2]
    emission:
      clean: [0.4, 0.4, 0.1, 0.1]
      dirty: [0.1, 0.1, 0.4, 0.4]
    evidence: [mama, mama, pee-pee, pee-pee]
    questions:
      - likelihood
  working: |
    \documentclass{article}
    \usepackage{amsmath}
    \newcommand{\w}[1]{\textit{#1}}
    \newcommand{\pair}[2]{\langle #1,\, #2\rangle}
    \newcommand{\PP}{\mathbf{P}}
    \begin{document}
    \section*{The nappy}
    Many of you forgot that the prior refers to time 0. In the order (clean, dirty), one transition gives
    $\PP(X_1)=0.5\pair{0.5}{0.5}+0.5\pair{0.8}{0.2}=\pair{0.65}{0.35}$.
    We now filter, keeping the normalisers $c_t=P(e_t\mid e_{1:t-1})$.
    \begin{align*}
    c_1 &= 0.4\times0.65+0.1\times0.35 = 0.295 & f_1 &= \pair{0.8814}{0.1186}\\
    \PP(X_2\mid e_1) &= \pair{0.5356}{0.4644}\\
    c_2 &= 0.4\times0.5356+0.1\times0.4644 = 0.2607 & f_2 &= \pair{0.8218}{0.1782}\\
    \PP(X_3\mid e_{1:2}) &= \pair{0.5534}{0.4466}\\
    c_3 &= 0.1\times0.5534+0.4\times0.4466 = 0.2340 & f_3 &= \pair{0.2365}{0.7635}\\
    \PP(X_4\mid e_{1:3}) &= \pair{0.7290}{0.2710}\\
    c_4 &= 0.1\times0.7290+0.4\times0.2710 = 0.1813
    \end{align*}
    By the chain rule,
    \begin{multline*}
    P(\w{mama},\w{mama},\w{pee-pee},\w{pee-pee}) = c_1c_2c_3c_4\\
    = 0.295\times0.2607\times0.2340\times0.1813 \approx 3.26\times10^{-3}.
    \end{multline*}
    % marking: 2 for the first transition, 1 per step
    \end{document}
