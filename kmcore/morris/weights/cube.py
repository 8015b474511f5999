"""The weights of the cube board, as written by `python -m bench.morris.tune`."""

# Thousandths of a piece. features.pxd explains the rows and columns.
EVALUATION = """
                        early   mid  late   s_s   s_b   s_f   b_s   b_b   b_f   f_s   f_b    f_f
own_turn                   -1    17    26   -58   -60  -754   -68   -55  -998   754  1006   -404
own_pieces                907   444   428   122   167  -197   122   122  -197  1201   793   2173
own_hand_pieces          -114  -155    23     0     0     0     0     0     0     0     0      0
own_no_spare_piece          0    99   535   477   470    35   467   480  -208 -1538  -663 -10789
own_one_spare_piece         0    61   -59   242   176  -308   242   242  -308  -914  -583  -3448
own_few_spare_pieces        0   123   316   440   370    -5   430   443  -249  -139  -341   -230
own_pieces_past_20        -98   -59  -117   225   226   392   225   225   392     0     0      0
own_pieces_past_24        -95   207   233   243   206   224   243   243   224     0     0      0
own_pieces_past_28        -41    19   106   134   267   289   134   134   289     0     0      0
own_pieces_past_32       -130    -1    71   182   241   278   182   182   278     0     0      0
own_lead                   -4    -4   -15    79    77  -754    79    79  -998     0     0    691
own_lead_pieces           -14   114   262   -38    75  -223   -38   -38   558     0     0   1178
own_rich_lead             -40   -48   -79    99   103   105    99    99   105     0     0      0
own_crossing_pieces       -50     3    51    83    45    70    29    50   -39    34    87    150
own_frame_pieces          124   212   304   258   240   266   210   222   283   206   217    500
own_slides                  4    12    -7   -25    -4   -23     0    30     1   -44    83    -56
own_slides_lacking        -52   -70  -123 -1129 -1129  -100 -1066 -1129  -100  -100  -100   -100
own_stuck_pieces          -14   -36   -75   -76    -5    99   -48   -70    45  -103    41     16
own_mills                 -40   -95   -31   -29  -114   -71    46    44   -75   229   355   1649
own_milled_pieces          -4   -77  -140  -135   -65   -36  -134  -127    95   -40  -213   -108
own_openable_mill          -3   147   483   567   175   147   164   332    94   318    29   2250
own_openable_mills        -15    -3     0    49     1    60    27   -33   -90   -92   -77   -167
own_open_ones              47   -75  -152  -159  -155  -126  -167  -221  -193  -122  -277   -549
own_open_twos             395   232    67  -230  -289  -169  -136  -299   -40    33  -462    638
own_approached_twos        12    36    98    81    90   146    -1    39    97    30   -86     12
own_blocked_twos          -99  -176  -199  -152  -165  -240  -172  -217  -343   147   -54   -343
own_pinned_blockers        36    46    48    29   -28   -38    17    85    69     0     0      0
own_pinned_running_mill    21    37   190   191   187   281   263   198   166     0     0      0
own_threat                 50    42   393   861   406  1572   552   485  1600  1285  1168   6743
own_second_threat          91    90   293   321    88   991   119   206   974    56   290   1308
own_third_threat          105   119   211   130   165  1126   129   189  1106     1   325    361
own_unguarded_threat      -11   -41   -72   144  -214   283   -87  -180   277   -51   -90   1055
own_running_mill          500   500   637  1069   414  1299   556   671  1675   500   500    500
own_second_running_mill     0     0    56   324   312   707   324   316   841     0     0      0
own_renewing_threat       245   309   510     0     0     0     0     0     0   -44   299   1575
own_answered_threat       -16   -29   -92     0     0  -174     0     0  -118     0     0   -205
own_fork                  160   177   238   150   150   150   150   150   150    55   142    228
own_second_fork           187   236   249     0     0     0     0     0     0  -126    79    316
own_quiet_fork             23    79   198     0     0     0     0     0     0    57    55   1235
own_fives                  30    48   -88   -68    10    35    80   -26    83  1167   501   -315
own_sixes                 274   342   251    12   -15   -14   134    34    34  2868  1734    219
own_sevens                823  1069   904   148   424   -76   260   196   -29  1502  2185   2232
own_blocked_squares       -20     3    54    61   -12  -117    81   141   -69   677   407    540
own_squares               735   280   -41   278   204  -660   298   281  -625  1494  1524   1397
own_openable_square      -251  -181   -27   247   216   583   249   250   617   494   524    435
own_square_threat        1289  1563  1518  1511  2028  1790  1483  1516  1790  1979  2660   2731
own_face_progress         200   260   388   106    53   158   106   106   158   200   200    200
foe_pieces               -888  -454  -444  -134  -134 -1278  -187  -134  -821   180   180  -2308
foe_hand_pieces           117   164   -13     0     0     0     0     0     0     0     0      0
foe_no_spare_piece          0   -53  -523  -540  -542  1351  -551  -537   490  -124   129  12738
foe_one_spare_piece         0   -38   135  -293  -293   785  -214  -293   502   302   302   4254
foe_few_spare_pieces        0   -81  -192  -452  -454    -2  -392  -449   260   -23   229   1063
foe_pieces_past_20         80    77   181  -184  -184     0  -203  -184     0  -397  -397      0
foe_pieces_past_24         98  -210  -279  -252  -252     0  -200  -252     0  -206  -206      0
foe_pieces_past_28         65   -26  -114  -137  -137     0  -277  -137     0  -306  -306      0
foe_pieces_past_32        102    -2   -82  -205  -205     0  -265  -205     0  -310  -310      0
foe_lead                   18     5    24   -18   -18     0   -28   -18     0   754  1006  -1002
foe_lead_pieces            25   -94  -304    26    26     0   -77    26     0   156  -602  -1299
foe_rich_lead              37    41   100  -119  -119     0  -119  -119     0  -127  -127      0
foe_crossing_pieces        47    -9   -54   -79   -31   -45   -44   -47   -88   -71    37   -133
foe_frame_pieces         -121  -225  -320  -264  -211  -187  -239  -232  -212  -276  -294   -475
foe_slides                 -9   -11     5    22     3    49     5   -25   -74    35    10     56
foe_slides_lacking         67    49   219   933   876   100   933   933   100   100   100    100
foe_stuck_pieces           16    38    73    71    50   112    13    73   -29   -75   -33     75
foe_mills                  26    99    28   100    25  -146   169    17  -276   166   145   -458
foe_milled_pieces          11    82   144   116   107   -28    48    98   174    15  -125   -293
foe_openable_mill          32  -137  -477  -386   -85  -366  -107  -215   -70  -224  -110  -1748
foe_openable_mills         17     1     4   -38   -28   103     4    31    98   -50   103      5
foe_open_ones             -40    80   156   160   172   115   161   218   268   143   215    569
foe_open_twos            -463  -271   -49   223   120   -31   290   287   451   158    15   -716
foe_approached_twos       -10   -33   -74   -74    16   -30   -89   -35    80  -120   -68    -85
foe_blocked_twos           99   186   209   160   178  -188   169   244    32   262   354    592
foe_pinned_blockers       -40   -47   -44   -18   -21     0    29   -78     0     4   -58      0
foe_pinned_running_mill   -13   -32  -187  -166  -234     0  -169  -166     0  -132   -86      0
foe_threat                 34   112  -193  -266  -137 -1273     9   -26 -1184  -121   -98  -2322
foe_second_threat          -6   -31  -373  -348  -147  -114  -112  -220  -303 -1149 -1561  -2313
foe_third_threat          -39   -94  -322  -184  -150    31  -191  -215  -331 -1168 -1193   -351
foe_unguarded_threat      107   107    94  -486  -304     8  -119  -219    63  -213   -95  -1386
foe_running_mill         -500  -500  -841  -921  -495  -500  -353  -632  -500  -509  -593   -500
foe_second_running_mill     0     0  -302  -458  -430     0  -357  -438     0  -986 -1379      0
foe_renewing_threat       -73   -84  -227     0     0   154     0     0  -271     0     0   -245
foe_answered_threat       191   174   290     0     0     0     0     0     0   332   258    803
foe_fork                 -143  -152  -202  -150  -150  -345  -150  -150  -355  -150  -150   -629
foe_second_fork          -171  -209  -210     0     0   163     0     0   -71     0     0   -359
foe_quiet_fork            -35   -77   -70     0     0   362     0     0   185     0     0   1048
foe_fives                   3   -18   101    51   -77 -1169    -2    -6  -543    -3   -18    320
foe_sixes                 -67  -130  -113    -4  -112 -2540    19   -53 -1516    57     2    916
foe_sevens               -149  -363  -191  -155  -306 -1430  -422  -219 -2069    91    90  -1103
foe_blocked_squares        29    14   -35   -77   -80  -477     0  -134  -264   175    73   -810
foe_squares              -732  -233    82  -364  -384 -1491  -287  -366 -1525   568   525   -548
foe_openable_square       247   125   -80  -162  -162  -491  -118  -164  -525  -529  -572    428
foe_square_threat          -3   225  -195 -1028 -1045 -1909 -1599 -1058 -2545  -805  -792  -1667
foe_face_progress        -200  -323  -309   -63   -63  -200   -35   -63  -200  -105  -105   -200
foe_ko_threat           -3000 -3000 -2814 -3000 -3000 -3000 -3000 -3000 -3000 -3000 -3000  -3000
"""

# Hundredths of a log-probability. cues.pxd explains the rows and columns.
ORDERING = """
                            place sl_sl sl_fl fl_sl fl_fl x_place x_sl_sl x_sl_fl x_fl_sl x_fl_fl
to_mill_0_to_0                195    33    18   -24   -59       0       0       0       0       0
to_mill_1_to_0                514   164   278   191   275       0       0       0       0       0
to_mill_2_to_0                449   247   380   353   427       0       0       0       0       0
to_mill_0_to_1                295    72    80    67    68     104      73      48      22      -6
to_mill_1_to_1                 76    56    10   159    50     166      69      49      10       8
to_mill_2_to_1                  0     0     0     0     0     388     175     227     220     338
to_mill_0_to_2                305   190   -23   440   149     330     148     209     144     298
to_mill_1_to_2                  0     0     0     0     0     -46      17      68     -61      67
to_mill_0_to_3                  0     0     0     0     0    -317    -109     -44    -152    -260
to_own_threat                 474   142   123   186   463       0       0       0       0       0
to_own_big_threat             500   152   501   276   500     -36       0     -69       0       0
to_own_fork_or_closer           0     0     0    66     0       0       0       0       0       0
to_own_approach                33   169   253    70   188       0      31      46      47     139
to_own_pinned                   0     0     0     0     0      31     213     257       0       0
to_own_promising_square        37     0     0    66    85     108       0       0     156       0
to_own_crossing_or_mobile     -43    53    54     0    49       0      64      35      43      49
to_foe_threat                 580   121   242   142   347      63     264     151     267      95
to_foe_big_threat             466   113   432   255   355     749     421     243     338     723
to_foe_fork_or_closer          36     0    48     0   -36     216     195       0     250       0
to_foe_approach               -55     0     0    54    93       0       0    -100      50     -97
to_foe_guarded_mill             0     0     0     0     0     115     109     -60     130       0
to_foe_promising_square        46     0   162   -77   -44       0       0     110       0       0
to_foe_crossing_or_mobile      64     0   -31    54     0      48      42       0       0       0
from_mill_1_to_0                0   -64   -45   -33   -27       0       0       0       0       0
from_mill_2_to_0                0  -119  -165  -227  -269       0       0       0       0       0
from_mill_3_to_0                0    74    19   -72    83       0       0       0       0       0
from_mill_1_to_1                0   -63   -65   -70   -96       0       0       0       0       0
from_mill_2_to_1                0   -41     7  -153  -160       0       0       0       0       0
from_mill_1_to_2                0  -173  -109  -430  -411       0       0       0       0       0
from_own_threat                 0   -90  -133   -43  -170       0       0       0       0       0
from_own_big_threat             0  -270  -499  -465  -511       0       0       0       0       0
from_own_fork_or_closer         0     0    41     0     0       0       0       0       0       0
from_own_approach               0     0    41   -30    62       0       0       0       0       0
from_own_guarded_mill           0   -58   -90   -86   -99       0       0       0       0       0
from_own_promising_square       0     0     0  -177     0       0       0       0       0       0
from_own_crossing_or_mobile     0     0     0   -57   -98       0       0       0       0       0
from_foe_approach               0     0     0     0   -57       0       0       0       0       0
from_foe_pinned                 0   -40     0  -222     0       0       0       0       0       0
from_foe_promising_square       0     0  -139     0   -43       0       0       0       0       0
from_foe_crossing_or_mobile     0     0     0   -61    85       0       0       0       0       0
"""
