# Model-written and model-labelled, with no sight of the manual or the code. See corpus.py.
- name: c01.txt
  about: Hurried AIMA-style filtering with angle brackets; correct.
  calculations: [4, 5, 6, 9, 10, 11, 12, 14]
  mistake: null
  problem: |
    title: Umbrella world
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
  working: |
    umbrella q, filtering

    day 1
    predict: P(R1) = <0.7,0.3>*0.5 + <0.3,0.7>*0.5 = <0.5,0.5>
    update: P(R1|u1) = a <0.9,0.2><0.5,0.5> = a <0.45,0.1>
       = <0.818, 0.182>

    day 2
    P(R2|u1) = <0.7,0.3>*0.818 + <0.3,0.7>*0.182 = <0.627,0.373>
    P(R2|u1,u2) = a <0.9,0.2><0.627,0.373>
       = a <0.564,0.075>
       ~ <0.883,0.117>

    so about 88% it's raining on day 2
- name: c02.txt
  about: Chatty filtering; uses 0.6 instead of 0.4 for P(faulty given worn).
  calculations: [3, 5, 6, 7, 10, 12, 13, 14, 15, 16]
  mistake: 13
  problem: |
    title: A wearing machine
    states: [ok, worn]
    alphabet: [good, faulty]
    prior: [0.8, 0.2]
    transition:
      ok: [0.9, 0.1]
      worn: [0.3, 0.7]
    emission:
      ok: [0.95, 0.05]
      worn: [0.6, 0.4]
    evidence: [good, faulty, faulty]
    questions:
      - filter 2
  working: |
    Machine problem
    First I have to move the prior one step since it's for time 0.
    P(ok) = 0.8*0.9 + 0.2*0.3 = 0.78, so P(worn) = 0.22
    The first part is good, so weight by the sensor:
      ok:   0.78*0.95 = 0.741
      worn: 0.22*0.6 = 0.132
    These add up to 0.873, dividing gives 0.849 and 0.151.

    Now the same again for t=2.
    P(ok) = 0.849*0.9 + 0.151*0.3 = 0.809, P(worn) = 0.191
    This time the part is faulty:
      ok:   0.809*0.05 = 0.0405
      worn: 0.191*0.6 = 0.1146
    total 0.1551
    P(X2=ok | good, faulty) = 0.0405/0.1551 = 0.261
    P(X2=worn | good, faulty) = 0.739
    Makes sense, one bad part and we already suspect the machine.
- name: c03.txt
  about: Terse forward pass with a1(H) abbreviations; correct.
  calculations: [4, 5, 6, 7, 8, 9, 11, 12]
  mistake: null
  problem: |
    title: A patient
    states: [healthy, ill]
    alphabet: [normal, cough, fever]
    initial: [0.7, 0.3]
    transition:
      healthy: [0.8, 0.2]
      ill: [0.4, 0.6]
    emission:
      healthy: [0.6, 0.3, 0.1]
      ill: [0.1, 0.4, 0.5]
    evidence: [normal, cough, fever]
    questions:
      - likelihood
      - filter 3
  working: |
    fwd alg. H=healthy I=ill
    obs normal,cough,fever

    a1(H)=.7*.6=.42
    a1(I)=.3*.1=.03
    a2(H)=(.42*.8+.03*.4)*.3=.348*.3=.1044
    a2(I)=(.42*.2+.03*.6)*.4=.102*.4=.0408
    a3(H)=(.1044*.8+.0408*.4)*.1=.009984
    a3(I)=(.1044*.2+.0408*.6)*.5=.02268

    P(O)=.009984+.02268=.03266
    b) P(I at 3|O)=.02268/.03266=.694  (H: .306)
- name: c04.txt
  about: Italian filtering and prediction with decimal commas; correct.
  calculations: [5, 6, 7, 8, 11, 12, 13, 16, 17]
  mistake: null
  problem: |
    title: Meteo
    states: [sole, pioggia]
    alphabet: [passeggia, casa]
    prior: [0.6, 0.4]
    transition:
      sole: [0.8, 0.2]
      pioggia: [0.5, 0.5]
    emission:
      sole: [0.7, 0.3]
      pioggia: [0.1, 0.9]
    evidence: [casa, passeggia]
    questions:
      - filter 2
      - predict 3
  working: |
    Esercizio meteo - filtraggio
    S = sole, P = pioggia

    t=1, osservo casa
    predizione: (0,6*0,8 + 0,4*0,5 ; 0,6*0,2 + 0,4*0,5) = (0,68 ; 0,32)
    aggiorno: (0,68*0,3 ; 0,32*0,9) = (0,204 ; 0,288)
    somma = 0,492
    normalizzo -> f1 = (0,4146 ; 0,5854)

    t=2, osservo passeggia
    predizione: (0,6244 ; 0,3756)
    aggiorno: (0,6244*0,7 ; 0,3756*0,1) = (0,4371 ; 0,0376)
    normalizzo -> f2 = (0,921 ; 0,079)

    b) previsione per il giorno 3
    P(X3=sole | e1,e2) = 0,921*0,8 + 0,079*0,5 = 0,776
    quindi pioggia 0,224
- name: c05.txt
  about: Viterbi with arrows for back pointers; correct.
  calculations: [4, 5, 7, 8, 10, 11, 14]
  mistake: null
  problem: |
    title: GC content
    states: [H, L]
    alphabet: [A, C, G, T]
    initial: [0.4, 0.6]
    transition:
      H: [0.6, 0.4]
      L: [0.3, 0.7]
    emission:
      H: [0.1, 0.4, 0.3, 0.2]
      L: [0.3, 0.2, 0.1, 0.4]
    evidence: [G, C, A]
    questions:
      - viterbi
  working: |
    Viterbi, seq = G C A

    pos 1 (G)
     V(H,1) = 0.4 x 0.3 = 0.12
     V(L,1) = 0.6 x 0.1 = 0.06
    pos 2 (C)
     V(H,2) = 0.4 x max(0.12x0.6, 0.06x0.3) = 0.4 x 0.072 = 0.0288   <- H
     V(L,2) = 0.2 x max(0.12x0.4, 0.06x0.7) = 0.2 x 0.048 = 0.0096   <- H
    pos 3 (A)
     V(H,3) = 0.1 x max(0.01728, 0.00288) = 0.001728   <- H
     V(L,3) = 0.3 x max(0.01152, 0.00672) = 0.003456   <- H

    biggest at the end is L, trace back
    path: H H L  (prob 3.456e-3)
- name: c06.txt
  about: Balance equations with letters s, c, r; correct.
  calculations: [4, 5, 6, 7, 9, 10, 11, 12, 13, 14]
  mistake: null
  problem: |
    title: Weather
    states: [sun, cloud, rain]
    transition:
      sun: [0.6, 0.3, 0.1]
      cloud: [0.3, 0.4, 0.3]
      rain: [0.2, 0.4, 0.4]
    questions:
      - stationary
  working: |
    long run weather. call them s, c, r
    pi P = pi gives

    s = 0.6s + 0.3c + 0.2r    (1)
    c = 0.3s + 0.4c + 0.4r    (2)
    r = 0.1s + 0.3c + 0.4r    (3)
    s + c + r = 1

    (1)-(3): s - r = 0.5s - 0.2r  =>  s = 1.6r
    into (3): 0.6r = 0.16r + 0.3c  =>  c = 22r/15
    r(8/5 + 22/15 + 1) = 1
    r = 15/61
    s = 24/61, c = 22/61
    pi ≈ (0.393, 0.361, 0.246)
- name: c07.txt
  about: Italian ruin problem; swaps the probabilities in the equation for state 3.
  calculations: [4, 5, 6, 7, 10, 11, 12, 13, 14]
  mistake: 7
  problem: |
    title: Ruin
    states: [0, 1, 2, 3, 4]
    transition:
      0: [1, 0, 0, 0, 0]
      1: [0.6, 0, 0.4, 0, 0]
      2: [0, 0.6, 0, 0.4, 0]
      3: [0, 0, 0.6, 0, 0.4]
      4: [0, 0, 0, 0, 1]
    questions:
      - hitting 4
  working: |
    Rovina del giocatore
    h_i = prob. di arrivare a 4 partendo da i

    h0 = 0, h4 = 1
    h1 = 0,4 h2
    h2 = 0,6 h1 + 0,4 h3
    h3 = 0,4 h2 + 0,6

    sostituisco nella seconda:
    h2 = 0,24 h2 + 0,16 h2 + 0,24
    0,6 h2 = 0,24  ->  h2 = 0,4
    h1 = 0,4*0,4 = 0,16
    h3 = 0,16 + 0,6 = 0,76
    Partendo con 2 euro vince nel 40% dei casi.
- name: c08.txt
  about: Forward pass in fractions with Unicode; correct.
  calculations: [3, 4, 6, 7, 9, 10, 12, 13]
  mistake: null
  problem: |
    title: Two urns
    states: [1, 2]
    alphabet: [R, B]
    initial: [1/3, 2/3]
    transition:
      1: [1/2, 1/2]
      2: [1/4, 3/4]
    emission:
      1: [3/4, 1/4]
      2: [1/3, 2/3]
    evidence: [R, B, R]
    questions:
      - likelihood
      - filter 3
  working: |
    Urns. Draws: R, B, R

    α₁(1) = 1/3 · 3/4 = 1/4
    α₁(2) = 2/3 · 1/3 = 2/9

    α₂(1) = (1/4·1/2 + 2/9·1/4) · 1/4 = 13/72 · 1/4 = 13/288
    α₂(2) = (1/4·1/2 + 2/9·3/4) · 2/3 = 7/24 · 2/3 = 7/36

    α₃(1) = (13/576 + 7/144) · 3/4 = 41/768
    α₃(2) = (13/576 + 7/48) · 1/3 = 97/1728

    P(RBR) = 41/768 + 97/1728 = 757/6912 ≈ 0.1095
    P(urn 1 on third draw | RBR) = 369/757 ≈ 0.487
- name: c09.txt
  about: Matrix powers in ASCII; arithmetic slip in one entry of the square.
  calculations: [3, 4, 7, 8, 9, 10, 13, 14, 16]
  mistake: 9
  problem: |
    title: Two brands
    states: [A, B]
    prior: [0.4, 0.6]
    transition:
      A: [0.85, 0.15]
      B: [0.25, 0.75]
    questions:
      - power 3
      - P(X3=B | X0=A)
  working: |
    brands

    P = [0.85 0.15]
        [0.25 0.75]

    P^2, entry by entry:
    AA: .85*.85 + .15*.25 = .76
    AB: .85*.15 + .15*.75 = .24
    BA: .25*.85 + .75*.25 = .42
    BB: 1 - .42 = .58

    P^3 = P^2 * P
        = [0.706 0.294]
          [0.502 0.498]

    A customer buys B three months later w.p. 0.294
- name: c10.txt
  about: Italian smoothing; the backward step uses the transposed matrix.
  calculations: [5, 6, 9, 10, 11, 13, 14, 15]
  mistake: 10
  problem: |
    title: Meteo
    states: [sole, pioggia]
    alphabet: [passeggia, casa]
    prior: [0.6, 0.4]
    transition:
      sole: [0.8, 0.2]
      pioggia: [0.5, 0.5]
    emission:
      sole: [0.7, 0.3]
      pioggia: [0.1, 0.9]
    evidence: [casa, passeggia]
    questions:
      - smooth 1
  working: |
    smoothing al giorno 1 con e = casa, passeggia
    ordine: <sole; pioggia>

    avanti
    P(X1) = <0,68; 0,32>
    f1 = alfa <0,3*0,68; 0,9*0,32> = alfa <0,204; 0,288> = <0,415; 0,585>

    indietro
    b2 = <1; 1>
    b1(sole) = 0,8*0,7 + 0,5*0,1 = 0,61
    b1(pioggia) = 0,2*0,7 + 0,5*0,1 = 0,19

    P(X1|e1:2) = alfa <0,415*0,61; 0,585*0,19>
               = alfa <0,2532; 0,1112>
               = <0,695; 0,305>
- name: c11.txt
  about: Expected time to the exit by first-step analysis; correct.
  calculations: [4, 5, 6, 7, 10, 11, 12, 13, 14]
  mistake: null
  problem: |
    title: Mouse in a maze
    states: [1, 2, 3, 4]
    transition:
      1: [0, 1/2, 1/2, 0]
      2: [1/3, 0, 1/3, 1/3]
      3: [1/4, 1/4, 0, 1/2]
      4: [0, 0, 0, 1]
    questions:
      - hitting 4
      - absorption
  working: |
    Mouse. Room 4 is the only closed class so it gets there for sure.
    Let k_i = expected no. of moves to reach 4 from i.

    k4 = 0
    k1 = 1 + (1/2)k2 + (1/2)k3
    k2 = 1 + (1/3)k1 + (1/3)k3
    k3 = 1 + (1/4)k1 + (1/4)k2

    put k1 in the other two and clear fractions
    5k2 = 8 + 3k3
    7k3 = 10 + 3k2
    so 35k2 = 56 + 30 + 9k2, k2 = 86/26 = 43/13
    k3 = 37/13
    k1 = 1 + 40/13 = 53/13 = 4.077 moves
- name: c12.txt
  about: Columns of robot beliefs; forgets to normalise at step 2.
  calculations: [4, 5, 6, 8, 9, 11, 14, 15, 16]
  mistake: 11
  problem: |
    title: Robot in three rooms
    states: [A, B, C]
    alphabet: [light, dark]
    initial: [0.5, 0.3, 0.2]
    transition:
      A: [0.2, 0.8, 0]
      B: [0.1, 0.3, 0.6]
      C: [0.4, 0, 0.6]
    emission:
      A: [0.9, 0.1]
      B: [0.4, 0.6]
      C: [0.2, 0.8]
    evidence: [light, dark]
    questions:
      - filter 2
      - predict 3
  working: |
    robot localisation

                     A       B       C
    start           0.5     0.3     0.2
    x P(light|.)    0.45    0.12    0.04     sum 0.61
    belief t=1      0.738   0.197   0.066

    move            0.193   0.649   0.157
    x P(dark|.)     0.0193  0.3895  0.1259

    P(X2 | light,dark) = (0.0193, 0.3895, 0.1259)

    one more move, no reading:
    A: 0.2*0.0193 + 0.1*0.3895 + 0.4*0.1259 = 0.0932
    B: 0.8*0.0193 + 0.3*0.3895 = 0.1323
    C: 0.6*0.3895 + 0.6*0.1259 = 0.3092
    most likely in C
- name: c13.txt
  about: One round of Baum-Welch in compact notes; correct.
  calculations: [3, 4, 5, 6, 7, 8, 9, 12, 13, 14, 15, 16, 19, 20, 21, 22, 23]
  mistake: null
  problem: |
    title: Two coins
    states: [F, B]
    alphabet: [H, T]
    initial: [0.6, 0.4]
    transition:
      F: [0.8, 0.2]
      B: [0.3, 0.7]
    emission:
      F: [0.5, 0.5]
      B: [0.9, 0.1]
    evidence: [H, T, H]
    questions:
      - baum-welch 1
  working: |
    BW one iteration, O = H T H. vectors are [F, B]

    alpha1 = [0.3, 0.36]
    alpha2 = [0.174, 0.0312]
    alpha3 = [0.07428, 0.05098]
    P(O) = 0.1253
    beta3 = [1, 1]
    beta2 = [0.58, 0.78]
    beta1 = [0.2476, 0.1416]

    E step
    gamma1 = [0.593, 0.407]
    gamma2 = [0.806, 0.194]
    gamma3 = [0.593, 0.407]
    xi1: FF 0.556  FB 0.037  BF 0.250  BB 0.157
    xi2: FF 0.556  FB 0.250  BF 0.037  BB 0.157

    M step
    new pi = [0.593, 0.407]
    new a_FF = (0.556+0.556)/(0.593+0.806) = 0.795, a_FB = 0.205
    new a_BF = (0.250+0.037)/(0.407+0.194) = 0.478, a_BB = 0.522
    new b_F(H) = 1.186/1.992 = 0.595, b_F(T) = 0.405
    new b_B(H) = 0.814/1.008 = 0.807, b_B(T) = 0.193
- name: c14.txt
  about: Italian birth-and-death stationary law by detailed balance; correct.
  calculations: [4, 5, 7, 8, 9, 10, 12]
  mistake: null
  problem: |
    title: A short queue
    states: [0, 1, 2]
    transition:
      0: [0.7, 0.3, 0]
      1: [0.4, 0.4, 0.2]
      2: [0, 0.5, 0.5]
    questions:
      - stationary
  working: |
    coda: distribuzione stazionaria
    e' una catena di nascita e morte quindi uso il bilancio dettagliato

    π0 · 0,3 = π1 · 0,4   →   π1 = 0,75 π0
    π1 · 0,2 = π2 · 0,5   →   π2 = 0,4 π1 = 0,3 π0

    normalizzazione: π0 (1 + 0,75 + 0,3) = 1
    π0 = 1/2,05 = 0,4878
    π1 = 0,3659
    π2 = 0,1463

    verifica: 0,7·0,4878 + 0,4·0,3659 = 0,4878 ok
- name: c15.txt
  about: Untidy Viterbi; takes the wrong transition entry at day 3.
  calculations: [2, 4, 5, 6, 7, 9, 10, 11, 12, 13, 14]
  mistake: 11
  problem: |
    title: A patient
    states: [healthy, ill]
    alphabet: [normal, cough, fever]
    initial: [0.7, 0.3]
    transition:
      healthy: [0.8, 0.2]
      ill: [0.4, 0.6]
    emission:
      healthy: [0.6, 0.3, 0.1]
      ill: [0.1, 0.4, 0.5]
    evidence: [normal, cough, fever]
    questions:
      - viterbi
  working: |
    viterbi (h = healthy, i = ill)
    day1: d(h)=0.7*0.6=0.42   d(i)=0.3*0.1=0.03
    day2 cough
     h->h 0.42*0.8*0.3 = 0.1008  *best
     i->h 0.03*0.4*0.3 = 0.0036
     h->i 0.42*0.2*0.4 = 0.0336  *best
     i->i 0.03*0.6*0.4 = 0.0072
    day3 fever
     h->h 0.1008*0.8*0.1 = 0.00806  *best
     i->h 0.0336*0.4*0.1 = 0.00134
     h->i 0.1008*0.4*0.5 = 0.02016  *best
     i->i 0.0336*0.6*0.5 = 0.01008
    ends in ill w/ 0.02016
    => healthy, healthy, ill
- name: c16.txt
  about: Chatty first-step analysis for graduating; correct.
  calculations: [6, 7, 8, 9, 10, 13, 14]
  mistake: null
  problem: |
    title: A degree course
    states: [Y1, Y2, grad, drop]
    transition:
      Y1: [0.2, 0.6, 0, 0.2]
      Y2: [0, 0.3, 0.6, 0.1]
      grad: [0, 0, 1, 0]
      drop: [0, 0, 0, 1]
    questions:
      - absorption
  working: |
    Q3. Chance of graduating

    grad and drop are absorbing, Y1 and Y2 transient.
    Write g1, g2 for the chance of eventually graduating from each year.
    Conditioning on what happens in the first year,
        g2 = 0.3 g2 + 0.6
    which gives g2 = 0.6/0.7 = 6/7 (about 0.857). Likewise
        g1 = 0.2 g1 + 0.6 g2
        g1 = 0.75 * 6/7 = 9/14 = 0.643
    So a fresher drops out with probability 5/14.

    For the time until they leave either way:
        t2 = 1 + 0.3 t2  so t2 = 1.429
        t1 = 1 + 0.2 t1 + 0.6 t2  so t1 = 1.857/0.8 = 2.321 years
- name: c17.txt
  about: Italian two-step probabilities in fractions; a sum of fractions is wrong.
  calculations: [3, 4, 5, 8, 9, 10, 12]
  mistake: 5
  problem: |
    title: Three states
    states: [1, 2, 3]
    transition:
      1: [1/2, 1/4, 1/4]
      2: [1/3, 0, 2/3]
      3: [1/2, 1/2, 0]
    questions:
      - power 2
      - P(X2=3 | X0=1)
  working: |
    Es. 2) probabilita' in due passi (Chapman-Kolmogorov)

    p11(2) = 1/2*1/2 + 1/4*1/3 + 1/4*1/2 = 11/24
    p12(2) = 1/2*1/4 + 0 + 1/4*1/2 = 1/4
    p13(2) = 1/2*1/4 + 1/4*2/3 + 0 = 5/24
    le altre righe allo stesso modo

            | 11/24  1/4   5/24  |
    P^2 =   | 1/2    5/12  1/12  |
            | 5/12   1/8   11/24 |

    Risposta: P(X2=3 | X0=1) = 5/24, circa 0,208
- name: c18.md
  about: Markdown forward-backward with tables; correct.
  calculations: [5, 11, 12, 13, 15, 19, 21]
  mistake: null
  problem: |
    title: A wearing machine
    states: [ok, worn]
    alphabet: [good, faulty]
    prior: [0.8, 0.2]
    transition:
      ok: [0.9, 0.1]
      worn: [0.3, 0.7]
    emission:
      ok: [0.95, 0.05]
      worn: [0.6, 0.4]
    evidence: [good, faulty, faulty]
    questions:
      - likelihood
      - smooth 2
  working: |
    # Problem 2: the wearing machine

    Evidence: *good, faulty, faulty*.

    After one transition the prior becomes $(0.78, 0.22)$.

    ## Forward and backward messages

    | $t$ | $\alpha_t(\text{ok})$ | $\alpha_t(\text{worn})$ | $\beta_t(\text{ok})$ | $\beta_t(\text{worn})$ |
    |---|---|---|---|---|
    | 1 | 0.741 | 0.132 | 0.01563 | 0.08388 |
    | 2 | 0.03533 | 0.0666 | 0.085 | 0.295 |
    | 3 | 0.002589 | 0.02006 | 1 | 1 |

    **Likelihood:** $P(e_{1:3}) = 0.002589 + 0.02006 = 0.02265$

    ## Smoothing

    $$P(X_2=\text{worn}\mid e_{1:3}) = \frac{0.0666 \times 0.295}{0.02265} \approx 0.867$$

    and so *ok* has probability $0.133$.
- name: c19.md
  about: Bulleted Markdown prediction; a slip in the day-3 prediction.
  calculations: [5, 6, 7, 11, 12, 14]
  mistake: 11
  problem: |
    title: Umbrella world
    states: [rain, dry]
    alphabet: [umbrella, none]
    prior: [0.5, 0.5]
    transition:
      rain: [0.7, 0.3]
      dry: [0.3, 0.7]
    emission:
      rain: [0.9, 0.1]
      dry: [0.2, 0.8]
    evidence: [umbrella, umbrella]
    questions:
      - filter 2
      - predict 4
  working: |
    ## Umbrella: forecast for day 4

    Filtering first (umbrella seen twice):

    - Day 1: P(rain | u) = 0.45 / 0.55 = **0.818**
    - Day 2, before looking: 0.7 × 0.818 + 0.3 × 0.182 = 0.627
    - Day 2, after: 0.9 × 0.627 / (0.9 × 0.627 + 0.2 × 0.373) = **0.883**

    No more evidence, so only the transition model:

    - Day 3: P(rain) = 0.7 × 0.883 + 0.3 × 0.117 = 0.635
    - Day 4: P(rain) = 0.7 × 0.635 + 0.3 × 0.365 = 0.554

    > Answer: rain 0.554, dry 0.446
- name: c20.md
  about: Italian Markdown forward-backward; correct.
  calculations: [5, 6, 7, 8, 9, 10, 12, 16, 17, 19]
  mistake: null
  problem: |
    title: GC content
    states: [H, L]
    alphabet: [A, C, G, T]
    initial: [0.4, 0.6]
    transition:
      H: [0.6, 0.4]
      L: [0.3, 0.7]
    emission:
      H: [0.1, 0.4, 0.3, 0.2]
      L: [0.3, 0.2, 0.1, 0.4]
    evidence: [G, C, A]
    questions:
      - likelihood
      - smooth 2
  working: |
    # Esercizio 4 – sequenza GCA

    ## a) Verosimiglianza

    - $\alpha_1(H) = 0,4 \cdot 0,3 = 0,12$
    - $\alpha_1(L) = 0,6 \cdot 0,1 = 0,06$
    - $\alpha_2(H) = (0,12 \cdot 0,6 + 0,06 \cdot 0,3) \cdot 0,4 = 0,036$
    - $\alpha_2(L) = (0,12 \cdot 0,4 + 0,06 \cdot 0,7) \cdot 0,2 = 0,018$
    - $\alpha_3(H) = 0,027 \cdot 0,1 = 0,0027$
    - $\alpha_3(L) = 0,027 \cdot 0,3 = 0,0081$

    Sommando, $P(GCA) = 0,0108$.

    ## b) Posizione 2

    - $\beta_2(H) = 0,6 \cdot 0,1 + 0,4 \cdot 0,3 = 0,18$
    - $\beta_2(L) = 0,3 \cdot 0,1 + 0,7 \cdot 0,3 = 0,24$

    Dunque $\gamma_2(H) = 0,036 \cdot 0,18 / 0,0108 = 0,6$ e $\gamma_2(L) = 0,4$.
- name: c21.md
  about: Markdown Viterbi trellis with back pointers; correct.
  calculations: [7, 8, 9, 13, 15, 17]
  mistake: null
  problem: |
    title: Robot in three rooms
    states: [A, B, C]
    alphabet: [light, dark]
    initial: [0.5, 0.3, 0.2]
    transition:
      A: [0.2, 0.8, 0]
      B: [0.1, 0.3, 0.6]
      C: [0.4, 0, 0.6]
    emission:
      A: [0.9, 0.1]
      B: [0.4, 0.6]
      C: [0.2, 0.8]
    evidence: [light, dark, dark]
    questions:
      - viterbi
  working: |
    ### Robot – most likely route

    Each cell is the best path probability, with the predecessor in brackets.

    | room | t=1 (light) | t=2 (dark) | t=3 (dark) |
    |:--|--:|--:|--:|
    | A | 0.45 | 0.009 (A) | 0.002304 (C) |
    | B | 0.12 | 0.216 (A) | 0.03888 (B) |
    | C | 0.04 | 0.0576 (B) | **0.1037** (B) |

    Sample cells:

    `m2(B) = 0.6 * max(0.45*0.8, 0.12*0.3, 0) = 0.216`

    `m3(C) = 0.8 * max(0, 0.216*0.6, 0.0576*0.6) = 0.1037`

    Backtracking gives **A → B → C**.
- name: c22.md
  about: Markdown stationary law; balance equations written with the transposed matrix.
  calculations: [7, 8, 12, 14]
  mistake: 7
  problem: |
    title: Two brands
    states: [A, B]
    prior: [0.4, 0.6]
    transition:
      A: [0.85, 0.15]
      B: [0.25, 0.75]
    questions:
      - stationary
  working: |
    # Market shares in the long run

    We need $\pi$ with $\pi = \pi P$.

    $$
    \begin{aligned}
    \pi_A &= 0.85\pi_A + 0.15\pi_B \\
    \pi_B &= 0.25\pi_A + 0.75\pi_B
    \end{aligned}
    $$

    The first one says $0.15\pi_A = 0.15\pi_B$, so $\pi_A = \pi_B$.

    With $\pi_A + \pi_B = 1$ we get $\pi = (0.5, 0.5)$.
- name: c23.md
  about: Italian Markdown with the fundamental matrix in code blocks; correct.
  calculations: [6, 7, 10, 13, 14, 16, 17, 20, 21]
  mistake: null
  problem: |
    title: A degree course
    states: [Y1, Y2, grad, drop]
    transition:
      Y1: [0.2, 0.6, 0, 0.2]
      Y2: [0, 0.3, 0.6, 0.1]
      grad: [0, 0, 1, 0]
      drop: [0, 0, 0, 1]
    questions:
      - absorption
  working: |
    ## Assorbimento (corso di laurea)

    Stati transitori: Y1, Y2. Assorbenti: grad, drop.

    ```
    Q = [ 0,2  0,6 ]      R = [ 0    0,2 ]
        [ 0    0,3 ]          [ 0,6  0,1 ]
    ```

    Il determinante di I − Q è 0,8 · 0,7 = 0,56, quindi

    ```
    N = (I-Q)^-1 = [ 1,25  1,071 ]
                   [ 0     1,429 ]

    B = N R = [ 0,643  0,357 ]
              [ 0,857  0,143 ]
    ```

    Una matricola si laurea con probabilità **0,643**.
    Tempo medio da Y1: 1,25 + 1,071 = 2,321 anni; da Y2: 1,429 anni.
- name: c24.md
  about: Numbered Markdown forward pass; uses the heads probability for a tail.
  calculations: [4, 5, 7, 8, 10, 11, 13, 14]
  mistake: 8
  problem: |
    title: Two coins
    states: [F, B]
    alphabet: [H, T]
    initial: [0.6, 0.4]
    transition:
      F: [0.8, 0.2]
      B: [0.3, 0.7]
    emission:
      F: [0.5, 0.5]
      B: [0.9, 0.1]
    evidence: [H, T, H]
    questions:
      - likelihood
      - filter 3
  working: |
    **Coins, H T H**

    1. Initialise
       - f_1(F) = 0.6 * 0.5 = 0.3
       - f_1(B) = 0.4 * 0.9 = 0.36
    2. Second toss
       - f_2(F) = 0.5 * (0.3 * 0.8 + 0.36 * 0.3) = 0.174
       - f_2(B) = 0.9 * (0.3 * 0.2 + 0.36 * 0.7) = 0.2808
    3. Third toss
       - f_3(F) = 0.5 * (0.174 * 0.8 + 0.2808 * 0.3) = 0.1117
       - f_3(B) = 0.9 * (0.174 * 0.2 + 0.2808 * 0.7) = 0.2082
    4. Terminate
       - P(HTH) = 0.1117 + 0.2082 = **0.3199**
       - P(B at 3 | HTH) = 0.2082 / 0.3199 = **0.651**
- name: c25.md
  about: Markdown matrix square and a three-step probability; correct.
  calculations: [5, 7, 12, 13]
  mistake: null
  problem: |
    title: Weather
    states: [sun, cloud, rain]
    transition:
      sun: [0.6, 0.3, 0.1]
      cloud: [0.3, 0.4, 0.3]
      rain: [0.2, 0.4, 0.4]
    questions:
      - power 2
      - P(X3=rain | X0=sun)
  working: |
    # Tutorial 5, question 1

    **(a)** Squaring the matrix,

    $$P^2 = \begin{pmatrix} 0.47 & 0.34 & 0.19 \\ 0.36 & 0.37 & 0.27 \\ 0.32 & 0.38 & 0.30 \end{pmatrix}$$

    e.g. the top left entry is $0.6^2 + 0.3(0.3) + 0.1(0.2) = 0.47$.

    **(b)** No need for all of $P^3$, just the sun row times the rain column:

    $$
    P(X_3 = \text{rain} \mid X_0 = \text{sun}) = 0.47(0.1) + 0.34(0.3) + 0.19(0.4)
    = 0.047 + 0.102 + 0.076 = 0.225
    $$
- name: c26.md
  about: Italian Markdown Viterbi; a multiplication slip on day 2.
  calculations: [6, 7, 10, 11, 14, 15, 17]
  mistake: 10
  problem: |
    title: Meteo
    states: [sole, pioggia]
    alphabet: [passeggia, casa]
    prior: [0.6, 0.4]
    transition:
      sole: [0.8, 0.2]
      pioggia: [0.5, 0.5]
    emission:
      sole: [0.7, 0.3]
      pioggia: [0.1, 0.9]
    evidence: [casa, passeggia, casa]
    questions:
      - viterbi
  working: |
    # Viterbi (meteo)

    Osservazioni: casa, passeggia, casa.

    **Giorno 1**
    δ1(sole) = 0,68 × 0,3 = 0,204
    δ1(pioggia) = 0,32 × 0,9 = 0,288

    **Giorno 2**
    δ2(sole) = max{0,204 × 0,8; 0,288 × 0,5} × 0,7 = 0,1242 (da sole)
    δ2(pioggia) = max{0,204 × 0,2; 0,288 × 0,5} × 0,1 = 0,0144 (da pioggia)

    **Giorno 3**
    δ3(sole) = max{0,1242 × 0,8; 0,0144 × 0,5} × 0,3 = 0,0298 (da sole)
    δ3(pioggia) = max{0,1242 × 0,2; 0,0144 × 0,5} × 0,9 = 0,0224 (da sole)

    Sequenza più probabile: *sole, sole, sole*.
- name: c27.tex
  about: Lecturer's smoothing with personal macros; correct.
  calculations: [8, 9, 11, 12, 13, 17, 18]
  mistake: null
  problem: |
    title: Umbrella world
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
      - smooth 1
  working: |
    \documentclass{article}
    \usepackage{amsmath}
    \newcommand{\vect}[1]{\langle #1 \rangle}
    \newcommand{\PP}{\mathbf{P}}
    \begin{document}
    \section*{Solution to Question 2}
    The forward message for day 1 is
    \[ \mathbf{f}_{1:1} = \alpha\vect{0.45, 0.10} \approx \vect{0.818, 0.182}. \]
    Working backwards from $\mathbf{b}_{4:3} = \vect{1,1}$,
    \begin{align*}
    \mathbf{b}_{3:3} &= 0.1\vect{0.7,0.3} + 0.8\vect{0.3,0.7} = \vect{0.31, 0.59},\\
    \mathbf{b}_{2:3} &= 0.9 \times 0.31\vect{0.7,0.3} + 0.2 \times 0.59\vect{0.3,0.7}\\
     &= \vect{0.2307, 0.1663}.
    \end{align*}
    Hence
    \begin{align*}
    \PP(R_1 \mid u_1,u_2,\neg u_3) &= \alpha\vect{0.818,0.182} \times \vect{0.2307,0.1663}\\
     &\approx \vect{0.862, 0.138}.
    \end{align*}
    \end{document}
- name: c28.tex
  about: Italian lecturer's invariant law in fractions; correct.
  calculations: [5, 6, 7, 8, 11, 12, 13]
  mistake: null
  problem: |
    title: Three states
    states: [1, 2, 3]
    transition:
      1: [1/2, 1/4, 1/4]
      2: [1/3, 0, 2/3]
      3: [1/2, 1/2, 0]
    questions:
      - stationary
  working: |
    \begin{soluzione}
    La catena \`e irriducibile e finita, dunque la legge invariante \`e unica e risolve
    \[
    \begin{cases}
    \pi_1 = \frac12\pi_1 + \frac13\pi_2 + \frac12\pi_3 \\
    \pi_2 = \frac14\pi_1 + \frac12\pi_3 \\
    \pi_3 = \frac14\pi_1 + \frac23\pi_2 \\
    \pi_1+\pi_2+\pi_3 = 1
    \end{cases}
    \]
    Sostituendo la terza nella seconda si trova $\pi_2 = \frac{9}{16}\pi_1$, da cui $\pi_3 = \frac58\pi_1$.
    La normalizzazione d\`a $\frac{35}{16}\pi_1 = 1$, e in conclusione
    \[ \pi = \left(\frac{16}{35}, \frac{9}{35}, \frac{2}{7}\right) \simeq (0{,}457;\ 0{,}257;\ 0{,}286). \]
    \end{soluzione}
- name: c29.tex
  about: Exam-class solution for ruin probabilities and duration; correct.
  calculations: [4, 6, 8, 9, 12, 13, 14, 16, 17]
  mistake: null
  problem: |
    title: Ruin
    states: [0, 1, 2, 3, 4]
    transition:
      0: [1, 0, 0, 0, 0]
      1: [0.6, 0, 0.4, 0, 0]
      2: [0, 0.6, 0, 0.4, 0]
      3: [0, 0, 0.6, 0, 0.4]
      4: [0, 0, 0, 0, 1]
    questions:
      - hitting 4
      - absorption
  working: |
    \question[8]
    \begin{solution}
    \begin{parts}
    \part Put $h_i = \mathbb{P}_i(\text{hit } 4)$. Then $h_0 = 0$, $h_4 = 1$ and
    \begin{align*}
     h_1 &= 0.4h_2, & h_2 &= 0.6h_1 + 0.4h_3, & h_3 &= 0.6h_2 + 0.4.
    \end{align*}
    Eliminating, $h_2 = 0.48h_2 + 0.16$, whence
    \[ h_2 = \tfrac{4}{13}, \qquad h_1 = \tfrac{8}{65}, \qquad h_3 = \tfrac{38}{65}. \]
    \part For the mean duration $m_i$,
    \begin{align*}
     m_1 &= 1 + 0.4m_2 \\
     m_2 &= 1 + 0.6m_1 + 0.4m_3 \\
     m_3 &= 1 + 0.6m_2
    \end{align*}
    so that $0.52m_2 = 2$ and $m_2 = 50/13 \approx 3.846$.
    Finally $m_1 = 33/13$ and $m_3 = 43/13$.
    \end{parts}
    \end{solution}
- name: c30.tex
  about: Lecturer's Viterbi in fractions; wrong emission entry in the last step.
  calculations: [3, 4, 5, 6, 7, 8, 10, 11]
  mistake: 8
  problem: |
    title: Two urns
    states: [1, 2]
    alphabet: [R, B]
    initial: [1/3, 2/3]
    transition:
      1: [1/2, 1/2]
      2: [1/4, 3/4]
    emission:
      1: [3/4, 1/4]
      2: [1/3, 2/3]
    evidence: [R, B, R]
    questions:
      - viterbi
  working: |
    \subsection*{Exercise 3 (urns)}
    \begin{eqnarray*}
    \delta_1(1) &=& \frac{1}{3}\cdot\frac{3}{4} = \frac{1}{4} \\
    \delta_1(2) &=& \frac{2}{3}\cdot\frac{1}{3} = \frac{2}{9} \\
    \delta_2(1) &=& \max\left\{\frac{1}{8}, \frac{1}{18}\right\}\cdot\frac{1}{4} = \frac{1}{32}, \quad \psi_2(1) = 1 \\
    \delta_2(2) &=& \max\left\{\frac{1}{8}, \frac{1}{6}\right\}\cdot\frac{2}{3} = \frac{1}{9}, \quad \psi_2(2) = 2 \\
    \delta_3(1) &=& \max\left\{\frac{1}{64}, \frac{1}{36}\right\}\cdot\frac{3}{4} = \frac{1}{48}, \quad \psi_3(1) = 2 \\
    \delta_3(2) &=& \max\left\{\frac{1}{64}, \frac{1}{12}\right\}\cdot\frac{2}{3} = \frac{1}{18}, \quad \psi_3(2) = 2
    \end{eqnarray*}
    The best final score is $P^* = 1/18$, and following the pointers back
    we find $q^* = (2,2,2)$.
- name: c31.tex
  about: Italian lecturer's filtering in matrix form; correct.
  calculations: [4, 5, 8, 10, 12, 13, 14, 17]
  mistake: null
  problem: |
    title: A wearing machine
    states: [ok, worn]
    alphabet: [good, faulty]
    prior: [0.8, 0.2]
    transition:
      ok: [0.9, 0.1]
      worn: [0.3, 0.7]
    emission:
      ok: [0.95, 0.05]
      worn: [0.6, 0.4]
    evidence: [good, faulty]
    questions:
      - filter 2
      - likelihood
  working: |
    \paragraph{Soluzione.}
    Indichiamo con $O_t$ la matrice diagonale del sensore. Al primo passo
    \[
    T^\top f_0 = \begin{pmatrix} 0{,}9 & 0{,}3 \\ 0{,}1 & 0{,}7 \end{pmatrix}
    \begin{pmatrix} 0{,}8 \\ 0{,}2 \end{pmatrix} = \begin{pmatrix} 0{,}78 \\ 0{,}22 \end{pmatrix},
    \]
    \[
    f_1 = \frac{1}{0{,}873}\begin{pmatrix} 0{,}741 \\ 0{,}132 \end{pmatrix} = \begin{pmatrix} 0{,}8488 \\ 0{,}1512 \end{pmatrix}.
    \]
    Al secondo passo la predizione vale $(0{,}8093;\, 0{,}1907)$ e
    \[
    f_2 \propto \begin{pmatrix} 0{,}05 \cdot 0{,}8093 \\ 0{,}4 \cdot 0{,}1907 \end{pmatrix}
     = \begin{pmatrix} 0{,}0405 \\ 0{,}0763 \end{pmatrix},
    \qquad f_2 = \begin{pmatrix} 0{,}347 \\ 0{,}653 \end{pmatrix}.
    \]
    La verosimiglianza \`e il prodotto delle costanti di normalizzazione:
    $P(e_1,e_2) = 0{,}873 \cdot 0{,}1168 \approx 0{,}102$.
- name: c32.tex
  about: Lecturer's Baum-Welch update; a transition denominator wrongly includes the last position.
  calculations: [6, 7, 8, 11, 13, 14, 18, 19, 20, 21, 22, 23]
  mistake: 19
  problem: |
    title: GC content
    states: [H, L]
    alphabet: [A, C, G, T]
    initial: [0.4, 0.6]
    transition:
      H: [0.6, 0.4]
      L: [0.3, 0.7]
    emission:
      H: [0.1, 0.4, 0.3, 0.2]
      L: [0.3, 0.2, 0.1, 0.4]
    evidence: [G, C, A]
    questions:
      - baum-welch 1
  working: |
    % solutions, June resit
    \textbf{Re-estimation on GCA.} The forward--backward pass gives
    \begin{center}
    \begin{tabular}{c|cc|cc|cc}
    $t$ & $\alpha_t(H)$ & $\alpha_t(L)$ & $\beta_t(H)$ & $\beta_t(L)$ & $\gamma_t(H)$ & $\gamma_t(L)$ \\ \hline
    1 & 0.12 & 0.06 & 0.0624 & 0.0552 & 0.6933 & 0.3067 \\
    2 & 0.036 & 0.018 & 0.18 & 0.24 & 0.6 & 0.4 \\
    3 & 0.0027 & 0.0081 & 1 & 1 & 0.25 & 0.75
    \end{tabular}
    \end{center}
    with $P(O\mid\lambda) = 0.0108$. Next,
    \begin{align*}
    \xi_1(H,H) &= \frac{0.12 \cdot 0.6 \cdot 0.4 \cdot 0.18}{0.0108} = 0.48, & \xi_2(H,H) &= 0.2,\\
    \xi_1(L,H) &= \frac{0.06 \cdot 0.3 \cdot 0.4 \cdot 0.18}{0.0108} = 0.12, & \xi_2(L,H) &= 0.05.
    \end{align*}
    The new parameters are
    \begin{align*}
    \hat\pi &= (0.6933, 0.3067),\\
    \hat a_{HH} &= \frac{0.48 + 0.2}{0.6933 + 0.6 + 0.25} = 0.441,\\
    \hat a_{HL} &= 1 - 0.441 = 0.559,\\
    \hat a_{LH} &= \frac{0.12 + 0.05}{0.3067 + 0.4} = 0.241, \quad \hat a_{LL} = 0.759,\\
    \hat b_H(G) &= 0.449, \quad \hat b_H(C) = 0.389, \quad \hat b_H(A) = 0.162,\\
    \hat b_L(G) &= 0.211, \quad \hat b_L(C) = 0.275, \quad \hat b_L(A) = 0.515.
    \end{align*}
- name: c33.tex
  about: Italian lecturer's matrix powers with bare commas; correct.
  calculations: [5, 6, 7, 10, 11, 12]
  mistake: null
  problem: |
    title: A short queue
    states: [0, 1, 2]
    transition:
      0: [0.7, 0.3, 0]
      1: [0.4, 0.4, 0.2]
      2: [0, 0.5, 0.5]
    questions:
      - power 2
      - P(X4=0 | X0=2)
  working: |
    \noindent\textbf{Esercizio 1.}
    \begin{enumerate}
    \item[(a)] Con il prodotto righe per colonne si ottiene
    $$ P^2 = \left(\begin{array}{ccc}
    0,61 & 0,33 & 0,06 \\
    0,44 & 0,38 & 0,18 \\
    0,20 & 0,45 & 0,35
    \end{array}\right) $$
    \item[(b)] Poich\'e $P^4 = P^2 P^2$, basta un solo elemento:
    $$ p^{(4)}_{20} = 0,20 \cdot 0,61 + 0,45 \cdot 0,44 + 0,35 \cdot 0,20 $$
    $$ = 0,122 + 0,198 + 0,07 = 0,39 $$
    cio\`e $P(X_4 = 0 \mid X_0 = 2) = 0,39$.
    \end{enumerate}
- name: c34.tex
  about: Italian lecturer's mean hitting times; drops the 1 in the third equation.
  calculations: [5, 6, 7, 9, 10, 12]
  mistake: 7
  problem: |
    title: Mouse in a maze
    states: [1, 2, 3, 4]
    transition:
      1: [0, 1/2, 1/2, 0]
      2: [1/3, 0, 1/3, 1/3]
      3: [1/4, 1/4, 0, 1/2]
      4: [0, 0, 0, 1]
    questions:
      - hitting 4
      - absorption
  working: |
    \begin{proof}[Svolgimento]
    Sia $\tau_i = E[T_4 \mid X_0 = i]$ il tempo medio di uscita dalla stanza $i$.
    Condizionando al primo passo,
    \begin{align}
    \tau_1 &= 1 + \tfrac12 \tau_2 + \tfrac12 \tau_3 \\
    \tau_2 &= 1 + \tfrac13 \tau_1 + \tfrac13 \tau_3 \\
    \tau_3 &= \tfrac14 \tau_1 + \tfrac14 \tau_2
    \end{align}
    Eliminando $\tau_1$ restano $5\tau_2 - 3\tau_3 = 8$ e $7\tau_3 - 3\tau_2 = 2$, da cui
    \[ \tau_2 = \frac{31}{13}, \qquad \tau_3 = \frac{17}{13}, \]
    e infine
    \[ \boxed{\tau_1 = 1 + \frac{24}{13} = \frac{37}{13} \approx 2{,}846} \]
    \end{proof}
- name: c35.tex
  about: Lecturer's marking scheme for smoothing and prediction; correct.
  calculations: [4, 5, 6, 9, 11, 13]
  mistake: null
  problem: |
    title: A patient
    states: [healthy, ill]
    alphabet: [normal, cough, fever]
    initial: [0.7, 0.3]
    transition:
      healthy: [0.8, 0.2]
      ill: [0.4, 0.6]
    emission:
      healthy: [0.6, 0.3, 0.1]
      ill: [0.1, 0.4, 0.5]
    evidence: [normal, cough, fever]
    questions:
      - smooth 2
      - predict 4
  working: |
    \section*{Marking scheme, Q4}
    Vectors are in the order (healthy, ill).
    \begin{itemize}
    \item $\alpha_1 = (0.42,\ 0.03)$, $\alpha_2 = (0.1044,\ 0.0408)$. \hfill [2 marks]
    \item $\beta_2(\mathrm{healthy}) = 0.8\times0.1 + 0.2\times0.5 = 0.18$ and
          $\beta_2(\mathrm{ill}) = 0.4\times0.1 + 0.6\times0.5 = 0.34$. \hfill [2 marks]
    \item Therefore
    \begin{equation}
    \Pr(X_2 = \mathrm{healthy} \mid y_{1:3}) = \frac{0.01879}{0.01879 + 0.01387} = 0.575.
    \end{equation}
    \item Normalising $\alpha_3 = (0.009984,\ 0.02268)$ gives $(0.3057,\ 0.6943)$, so
    \begin{equation}
    \Pr(X_4 = \mathrm{ill} \mid y_{1:3}) = 0.3057\times0.2 + 0.6943\times0.6 = 0.478.
    \end{equation}
    \end{itemize}
    % many students stopped at the filtered estimate
- name: c36.tex
  about: Lecturer's distribution after two steps and equilibrium; correct.
  calculations: [2, 4, 5, 8, 10, 11]
  mistake: null
  problem: |
    title: Two brands
    states: [A, B]
    prior: [0.4, 0.6]
    transition:
      A: [0.85, 0.15]
      B: [0.25, 0.75]
    questions:
      - predict 2
      - stationary
  working: |
    \begin{answer}
    (i) Starting from $\mu_0 = (0.4,\, 0.6)$,
    \begin{gather*}
    \mu_1 = \mu_0 P = (0.34 + 0.15,\; 0.06 + 0.45) = (0.49,\, 0.51), \\
    \mu_2 = \mu_1 P = (0.544,\, 0.456).
    \end{gather*}
    (ii) In equilibrium the flows between the brands must balance:
    \[ 0.15\,\pi_A = 0.25\,\pi_B, \qquad \pi_A + \pi_B = 1, \]
    and therefore
    \[ \pi_A = \frac{0.25}{0.15 + 0.25} = \frac58, \qquad \pi_B = \frac38 . \]
    Brand A ends up with $62.5\%$ of the market.
    \end{answer}
