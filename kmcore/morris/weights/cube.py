"""The weights of the cube board, as written by `python -m bench.morris.tune`."""

# Thousandths of a piece. features.pxd explains the rows and columns.
EVALUATION = """
                        early   mid  late   s_s   s_b   s_f   b_s   b_b   b_f   f_s   f_b    f_f
own_turn                   -1     5    -5   -59   -73  -296    32     2  -801   344   839   -101
own_pieces                915   439   362   133   388    85  1000  1000  1000  1131   924   2103
own_hand_pieces          -106  -172   -24     0     0     0     0     0     0     0     0      0
own_no_spare_piece          0    94   601   513   171   408    32     2  -801 -1078   508 -10027
own_one_spare_piece         0    32  -107   281   -48   -43     0     0     0  -654   178  -3175
own_few_spare_pieces        0   101   261   470  -162   174    32     2  -801   -87  -249   -375
own_pieces_past_20        -80  -111   -57   240  -118   149     0     0     0     0     0      0
own_pieces_past_24        -79   191   265   235   -16   161     0     0     0     0     0      0
own_pieces_past_28        -54    99   175   148   232   208     0     0     0     0     0      0
own_pieces_past_32        -67   -10   -10    43   149   106     0     0     0     0     0      0
own_lead                   15     2   -25    67   -73  -296     0     0  -801     0     0    673
own_lead_pieces           -37   179   225   -18  -405  -227     0     0   288     0     0   1190
own_rich_lead             -76   -82   -78    66   218   114     0     0     0     0     0      0
own_crossing_pieces       -44     6    56    84    96    77    -1    79   -22    -8     9    183
own_frame_pieces          105   202   295   246   125   201    81    96   171   190   132    516
own_slides                 -5     2   -18   -24   -20   -27     2    69    12    17    91    -28
own_slides_lacking        -72   -70   -83  -981  -100  -100   -73  -100  -100  -100  -100   -100
own_stuck_pieces          -21   -42   -79   -59   -23    20   -59  -102     4   -22    51     57
own_mills                 -59  -102   -29   -32   -78   -30   190   350  -129   268   857   1562
own_milled_pieces           7   -75  -162  -129     9   -42   -55   -64   256   -33  -191    -77
own_openable_mill           0    93   493   715   144   241    13  -227    26   332  -188   1945
own_openable_mills        -14    11    19    44    13    42    43    23  -111   -87   -27   -110
own_open_ones              62   -72  -158  -151   -31  -110   -62  -133  -106  -125  -197   -565
own_open_twos             388   251    64  -222   -79  -138    95   -58   146    27  -234    668
own_approached_twos        15    43    90    86    98   141   -28    -2   142    29   -41     24
own_blocked_twos          -84  -166  -199  -152   -27  -250   -73  -181  -260   106   -64   -266
own_pinned_blockers        19    49    66    56   -78     7    24    24    76     0     0      0
own_pinned_running_mill    38    68   173   154   152   297   141    -4   243     0     0      0
own_threat                 64    29   336   732    89  1471   298   -89   957  1376   598   5815
own_second_threat         124    75   262   274    60   935   118   337   884   121   443   1198
own_third_threat          131    96   143   160   172  1053   -47   107   257    -9   339    419
own_unguarded_threat       24    -4   -54   113  -149   393    72   -67   559   -54   -29   1421
own_running_mill          500   500   592   946   267  1155   338   383  1145   500   500    500
own_second_running_mill     0     0    90   314   327   678   229   213   504     0     0      0
own_renewing_threat       243   303   507     0     0     0     0     0     0    53   259   1588
own_answered_threat       -14   -33   -96     0     0    21     0     0   -11     0     0   -119
own_fork                  165   191   249   150   150   150   150   150   150    55    10    135
own_second_fork           189   223   225     0     0     0     0     0     0   -17   184    282
own_quiet_fork             64    95   202     0     0     0     0     0     0   -13   139   1082
own_fives                  54    81   -60   -77    60    76   235    88   276  1203   -66   -118
own_sixes                 250   373   192   -32    59    80   287    31   342  2867   488    511
own_sevens                716  1035   822   112   566    51   558   539   631  1562  2175   1914
own_blocked_squares       -14    17    64    25    -3   -46   -28   350    60   616  -225    677
own_squares               756   337  -291   223   653  -323  1010   994   919  1491  1201   1186
own_openable_square      -234  -147   225   225    -1   356    10    -6   -81   491   201    211
own_square_threat        1194  1483  1458  1544  2472  1579   805   982  1000  2043  2669   2414
own_face_progress         200   318   445   132   -18   133   200   200   200   200   200    200
foe_pieces               -917  -448  -381  -158 -1000 -1212  -408 -1000  -935   -75 -1000  -2275
foe_hand_pieces           109   180    40     0     0     0     0     0     0     0     0      0
foe_no_spare_piece          0   -91  -582  -600   -73   922  -209     2  -602  -479   839  11749
foe_one_spare_piece         0   -10   206  -360     0   531    25     0  -177    58     0   3880
foe_few_spare_pieces        0   -79  -147  -485   -73   -65    86     2   212  -169   839   1169
foe_pieces_past_20         88   120   128  -188     0     0   124     0     0  -163     0      0
foe_pieces_past_24         89  -169  -319  -249     0     0    11     0     0  -131     0      0
foe_pieces_past_28         73  -121  -189  -154     0     0  -234     0     0  -250     0      0
foe_pieces_past_32         32     7     1   -67     0     0  -138     0     0   -82     0      0
foe_lead                   -1     7    10    13     0     0    32     0     0   344   839  -1163
foe_lead_pieces            38  -160  -290    -9     0     0   414     0     0   181  -299  -1351
foe_rich_lead              77    74   113   -78     0     0  -215     0     0  -147     0      0
foe_crossing_pieces        43   -12   -57   -76    -3    -5   -89   -74   -13   -73    24   -153
foe_frame_pieces         -102  -215  -319  -253   -74  -178  -128  -109  -136  -216  -170   -503
foe_slides                  0    -2    15    23     4   -15    17   -61   -77    36    -9     28
foe_slides_lacking         89   117    94   765    52   100   100   100   100   100   100    100
foe_stuck_pieces           24    44    73    54    62    19    24   115   -31   -10   -12      9
foe_mills                  44   103    39   103  -128  -232   105  -358  -790   114   218   -394
foe_milled_pieces          -1    81   165   110    32    -7   -13    62   164    19  -303   -303
foe_openable_mill          30   -83  -457  -491     5  -371  -117   209   146  -268   -15  -1436
foe_openable_mills         15   -11   -16   -35   -27   105   -10   -10    61   -32   114    -55
foe_open_ones             -55    78   160   149    63   123    41   123   195   119   119    579
foe_open_twos            -464  -272   -43   210  -109   -21    86    27   225   125  -189   -775
foe_approached_twos       -11   -36   -70   -72    41   -19   -94    34    39  -113  -120    -71
foe_blocked_twos           81   175   222   161    70  -126    32   269    47   271   256    528
foe_pinned_blockers       -23   -51   -58   -45   -11     0    78   -87     0   -26   -66      0
foe_pinned_running_mill   -31   -58  -178  -134   -41     0  -113    68     0  -175  -171      0
foe_threat                 -7   125  -156  -231  -224 -1491   -82   -29  -587  -249   -86  -2209
foe_second_threat         -29   -48  -326  -282  -160  -163  -140  -333  -497 -1089 -1675  -2077
foe_third_threat          -69  -102  -281  -185    61    26  -144  -122  -335 -1146  -567   -224
foe_unguarded_threat       88    82    85  -431  -199    24   222     7    49  -132    -4  -1656
foe_running_mill         -500  -500  -784  -827  -307  -500  -219  -418  -500  -503  -467   -500
foe_second_running_mill     0     0  -121  -417  -200     0  -362  -229     0  -851  -834      0
foe_renewing_threat       -72  -114  -223     0     0    49     0     0  -227     0     0    -83
foe_answered_threat       215   180   281     0     0     0     0     0     0   269   289    832
foe_fork                 -152  -178  -195  -150  -150  -359  -150  -150    79  -150  -150   -385
foe_second_fork          -171  -192  -176     0     0    46     0     0  -177     0     0   -326
foe_quiet_fork            -47   -61  -103     0     0   422     0     0  -222     0     0    683
foe_fives                 -17   -44    56    62  -234 -1223   -67  -134    -3   -34  -155    265
foe_sixes                 -80  -125  -141    37  -244 -2484   -25   -59  -331   -32  -213    442
foe_sevens                -12  -295  -117  -121  -668 -1484  -454  -510 -2030     9  -487  -1197
foe_blocked_squares        19     3   -40   -40    63  -418     0  -279   322   117   -62   -847
foe_squares              -755  -282   336  -311 -1000 -1450  -652  -992 -1221   342  -932   -505
foe_openable_square       237   110  -328  -161     0  -450   102     8  -221  -343    68    462
foe_square_threat        -158   134  -201  -996  -866 -1967 -2193  -988 -2520  -814  -969  -1696
foe_face_progress        -200  -342  -354   -85  -200  -200   -56  -200  -200  -102  -200   -200
foe_ko_threat           -3000 -3000 -2788 -3000 -3000 -3000 -3000 -3000 -3000 -3000 -3000  -3000
"""

# Hundredths of a log-probability. cues.pxd explains the rows and columns.
ORDERING = """
                            place sl_sl sl_fl fl_sl fl_fl x_place x_sl_sl x_sl_fl x_fl_sl x_fl_fl
to_mill_0_to_0                130    27    14    -7   -37       0       0       0       0       0
to_mill_1_to_0                495   160   261   214   275       0       0       0       0       0
to_mill_2_to_0                358   194   377   336   414       0       0       0       0       0
to_mill_0_to_1                239    64    79    83    71      79      66      48      16     -13
to_mill_1_to_1                 48    50    10   122    72     116      49      48       5      12
to_mill_2_to_1                  0     0     0     0     0     342     152     234     232     341
to_mill_0_to_2                287   159   -44   406   199     304     138     207     145     288
to_mill_1_to_2                  0     0     0     0     0     -50      -1      72     -68      71
to_mill_0_to_3                  0     0     0     0     0    -311    -115     -60    -146    -252
to_own_threat                 533   138   129   218   463       0       0       0       0       0
to_own_big_threat             477   200   517   364   500     -54       0       0       0       0
to_own_fork_or_closer           0     0     0    40    30       0       0       0       0       0
to_own_approach                 0   156   214    33   203       0       0      55      52     114
to_own_pinned                   0     0     0     0     0      26     224     246       0       0
to_own_promising_square         0     0     0    63     0     125       0       0     112       0
to_own_crossing_or_mobile     -46    39    41     0    43       0      51      31      43      55
to_foe_threat                 535   153   280   173   297      44     228     168     245      98
to_foe_big_threat             477   170   491   293   456     666     457     362     349     689
to_foe_fork_or_closer          54     0    35     0     0     151     207       0     246       0
to_foe_approach                35     0     0    30    67       0     -37     -76      46    -104
to_foe_guarded_mill             0     0     0     0     0     108      99       0      96       0
to_foe_promising_square        51     0   123   -89   -61       0       0     110       0       0
to_foe_crossing_or_mobile      59     0     0    65   -32      33      39      34       0       0
from_mill_1_to_0                0   -75   -44   -82   -17       0       0       0       0       0
from_mill_2_to_0                0  -130  -171  -235  -231       0       0       0       0       0
from_mill_3_to_0                0    92    56   -85    71       0       0       0       0       0
from_mill_1_to_1                0   -77   -47  -108   -88       0       0       0       0       0
from_mill_2_to_1                0   -34    19   -95  -127       0       0       0       0       0
from_mill_1_to_2                0  -182  -161  -514  -375       0       0       0       0       0
from_own_threat                 0   -77  -121  -121  -173       0       0       0       0       0
from_own_big_threat             0  -289  -500  -466  -500       0       0       0       0       0
from_own_fork_or_closer         0    49    38     0     0       0       0       0       0       0
from_own_approach               0    49    38     0     0       0       0       0       0       0
from_own_guarded_mill           0   -78   -69   -96  -101       0       0       0       0       0
from_own_promising_square       0     0     0  -144   -60       0       0       0       0       0
from_own_crossing_or_mobile     0     0     0   -35   -93       0       0       0       0       0
from_foe_pinned                 0     0     0  -187     0       0       0       0       0       0
from_foe_promising_square       0     0   -71     0   -74       0       0       0       0       0
from_foe_crossing_or_mobile     0     0     0   -46    49       0       0       0       0       0
"""
