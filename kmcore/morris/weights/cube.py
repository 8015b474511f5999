"""The weights of the cube board, as written by `python -m bench.morris.tune`."""

# Thousandths of a piece. features.pxd explains the rows and columns.
EVALUATION = """
                        early   mid  late   s_s   s_b   s_f   b_s   b_b   b_f   f_s   f_b   f_f
own_turn                   -1   -45   -50  -106   -43 -1823  -173   -98 -2092  1688  1982  -168
own_pieces                902   334   427   -24    23  -890   -24   -24  -890  1968  1069  2815
own_hand_pieces            18   -15   220     0     0     0     0     0     0     0     0     0
own_no_spare_piece          0    60   113   473   385  -169   407   481  -438 -1216  -383 -9579
own_one_spare_piece         0    40  -239   245   279  -454   245   245  -454  -925  -572 -3617
own_few_spare_pieces        0     0    99   380   280  -178   314   388  -447  -109   -88  -420
own_pieces_past_20        -87   -55   100   230   110   715   230   230   715     0     0     0
own_pieces_past_24        -94   144   335   380   397   434   380   380   434     0     0     0
own_pieces_past_28        -23   248    59   476   545   414   476   476   414     0     0     0
own_pieces_past_32         85   266   354   372   644   875   372   372   875     0     0     0
own_lead                  -87    -4   -14   -13    51 -1823   -13   -13 -2092     0     0   893
own_lead_pieces           -26   505   507  -247    83  -248  -247  -247   998     0     0  1853
own_rich_lead             -57  -247  -267   129   151    77   129   129    77     0     0     0
own_crossing_pieces        65   142   194   169   135   130   138   127    72    92   133   451
own_frame_pieces          251   363   418   295   216   178   306   249   111   159   266   786
own_corner_pieces         174   172   189   100    24    41   112   127    61    30   105   286
own_frame_neighbours      -12   -48   -35   -24   -56   -11   -54     7    18   -36   -28   -49
own_milled_frame_pieces  -121   -26    32    50    30     3   -89   -33    38    13   -15   -82
own_frame_builders         44    36    95     0     0     0     0     0     0    47    78   147
own_frame_threat           69   -55   278    90   -68   200  -119   -58   291   275    55   755
own_frame_fork            -92   -60   124     0     0     0     0     0     0     3    53  -515
own_mobile_frame_pieces   -37   -44   -12    -7    58    72  -129   -30   127    17  -135  -483
own_odd_frame              -2    -8    14     0     0     0     0     0     0     0     0     0
own_slides                  3    12   -20   -41    10   -41    -1    -5   -54   -32    61  -242
own_slides_lacking          8    -4  -523  -854  -854  -100  -740  -854  -100  -100  -100  -100
own_stuck_pieces          -86  -121  -174  -129   -14    97  -116  -127    48   -93     4  -100
own_mills                 -47  -113    27    12   -32   310    36   -17   167  -160  -238  1829
own_milled_pieces          11  -125  -274  -238  -191  -101   -60  -203   -13   267    32    18
own_openable_mill          47    66   546   880   189   207   167   566   216   285   -53  2715
own_openable_mills        -37   -51    -1    71    30    61   -77   -67  -136  -114   -90  -250
own_open_ones              60   -87  -215  -224  -233  -140  -216  -202  -179  -113  -264  -675
own_open_twos             397   111   -54  -319  -474   -61  -184  -324   -49   148  -315  1701
own_approached_twos       -16   108   217    42   123   147   -38    15    72   -65   -63  -122
own_blocked_twos         -139  -263  -273  -244  -114  -179  -224  -228  -346    -5    10  -810
own_pinned_blockers         0     0    10    36     0   -76   -26    95   -85     0     0     0
own_pinned_running_mill     0     0   658   313   138   470   470   266   375     0     0     0
own_threat                 -6    91   484  1393   687  2008   698   913  2090  1934  1598  7283
own_second_threat          84   200   516   387   -10  1832   100    87  1789    99   192  1142
own_third_threat          136   304   155    92    77  1683   225   167  1643  -124   172  -619
own_unguarded_threat        5   -42    19   198  -416   607  -327  -297   607   -64  -275  1339
own_running_mill          500   500   689  1602   416  2882   735  1165  3668   500   500   500
own_second_running_mill     0     0    99   360   493  1589   393   420  1730     0     0     0
own_renewing_threat       286   332   616     0     0     0     0     0     0   578   184  1804
own_answered_threat        60    36  -100     0     0  -180     0     0  -153     0     0  -207
own_fork                  125   133   274   150   150   150   150   150   150   193    61   590
own_second_fork           157   268   355     0     0     0     0     0     0  -188     6   891
own_quiet_fork            -58   -22   600     0     0     0     0     0     0   401    54   848
own_fives                  -6    29   -51  -123    -6    11    74  -183  -206  1109   663 -1159
own_sixes                 293    83   280    39   -63   -91   162    46  -196  2790  1515  -358
own_sevens                738   815   934   252   643  -492   249   196  -508  1546  1774  1588
own_blocked_squares        -5   -24    55   147  -167  -201   202   216   -73   406     7   212
own_squares               627    10  -422   588   627  -756   618   588  -758  1453  1497  1785
own_openable_square      -359  -484  -895  -191  -142   191  -192  -191   190   453   497   784
own_square_threat        1219  1330  1366  2106  2801  1745  1915  2057  1751  2025  2250  2088
own_face_progress         200   227   294   397   373   221   397   397   221   200   200   200
own_ko_threat            3000  3000  3000  3000  3000  3000  3000  3000  3000  3000  3000  3000
foe_pieces               -925  -405  -435    11    11 -2064   -55    11 -1112   864   864 -3091
foe_hand_pieces           -10    20  -198     0     0     0     0     0     0     0     0     0
foe_no_spare_piece          0   -60   -83  -565  -502   880  -477  -557   112    52   346 11019
foe_one_spare_piece         0   -70   170  -288  -288   699  -304  -288   424   401   401  3792
foe_few_spare_pieces        0   -82   -79  -396  -332   -81  -286  -388   -20   131   425   892
foe_pieces_past_20         88   125   -93  -190  -190     0   -86  -190     0  -710  -710     0
foe_pieces_past_24         90  -168  -330  -370  -370     0  -345  -370     0  -410  -410     0
foe_pieces_past_28         59  -181   -40  -472  -472     0  -563  -472     0  -418  -418     0
foe_pieces_past_32        -71  -308  -377  -417  -417     0  -698  -417     0  -864  -864     0
foe_lead                   89    -8    56    15    15     0   -52    15     0  1688  1982 -1703
foe_lead_pieces            49  -454  -509   278   278     0   -68   278     0   206 -1060 -2104
foe_rich_lead              55   227   266  -162  -162     0  -170  -162     0   -92   -92     0
foe_crossing_pieces       -64  -157  -194  -176  -138  -110  -135  -128  -143  -174   -81  -436
foe_frame_pieces         -272  -353  -388  -301  -309  -149  -221  -257  -281  -233  -129  -550
foe_corner_pieces        -195  -137  -166   -97  -108     1   -31  -123   -96   -17   -49  -134
foe_frame_neighbours       15    58    27    26    59    41    53     3    44    43     0   -20
foe_milled_frame_pieces   116    18   -35   -50    76    -8   -34    20    22    -2   -51    20
foe_frame_builders        -46   -23   -39     0     0   -54     0     0   -79     0     0  -141
foe_frame_threat          180   318   173  -106    42  -239   -10    75   -76   171    82  -521
foe_frame_fork             93    59   -38     0     0    35     0     0   -17     0     0   541
foe_mobile_frame_pieces    65    42   -12     7   131   -30   -52    35   155   -30  -127   175
foe_slides                 -9    -9    11    39     3    33    -8     3   -60    54    69   258
foe_slides_lacking         57    45   433   675   586   100   675   675   100   100   100   100
foe_stuck_pieces           80   123   133   126   124    88    17   112     4   -77   -36   260
foe_mills                  66   100    11    89    54   312   121    95   373  -150   -33  -544
foe_milled_pieces           2   134   280   214    37  -347   160   184   -98    80   -16  -492
foe_openable_mill         -51   -62  -572  -702   -89  -330  -153  -449    16  -343  -282 -2131
foe_openable_mills         36    55    -1   -65    72    85   -35    41   100   -75   142    84
foe_open_ones             -49    88   203   228   229   114   238   209   268   169   207   703
foe_open_twos            -484  -213    96   309   191  -126   476   324   317    63    45 -1442
foe_approached_twos        32  -115  -169   -34    52    53  -134   -20    54  -135   -42    33
foe_blocked_twos          155   266   317   250   246   -27   116   250   -21   214   363  1030
foe_pinned_blockers         0     0    -4   -21    15     0    16  -104     0    40   103     0
foe_pinned_running_mill     0     0  -633  -246  -412     0  -128  -219     0  -205  -258     0
foe_threat                 78   144  -347  -377   -98 -1567   -40   -75 -1417     5   -34 -2134
foe_second_threat          12   -46  -728  -503   -90  -251   -29  -139  -231 -1904 -2480 -2593
foe_third_threat          -20  -219  -570  -153  -210    92   -79  -205  -162 -2371 -2467  -159
foe_unguarded_threat      157   259   109  -853  -333  -100  -103  -395   118  -359  -223 -1444
foe_running_mill         -500  -500 -1539 -1387  -678  -500  -316 -1099  -500 -1058 -1221  -500
foe_second_running_mill     0     0  -493  -541  -495     0  -576  -602     0 -2507 -3301     0
foe_renewing_threat         2   -43  -244     0     0  -478     0     0  -168     0     0  -673
foe_answered_threat        -2   119   496     0     0     0     0     0     0   187   204   964
foe_fork                 -123  -124  -181  -150  -150  -212  -150  -150   -26  -150  -150 -1026
foe_second_fork          -162  -263  -354     0     0   176     0     0   -35     0     0 -1010
foe_quiet_fork             13   -26  -375     0     0  -215     0     0   -99     0     0  1220
foe_fives                  47    -9    50    98   -48 -1097    30   154  -699   -16   141   816
foe_sixes                 -72  -222  -114   -23  -150 -2557    87   -52 -1398   124   237  1748
foe_sevens                 21   156   -68  -283  -300 -1592  -704  -263 -1792   443   475 -1258
foe_blocked_squares        28    46   -61  -167  -196  -300   187  -241    92   309    72  -682
foe_squares              -571    18   497  -714  -744 -1521  -743  -714 -1568   436   464  -742
foe_openable_square       385   422   652   314   315  -521   281   314  -568  -106   -78   259
foe_square_threat         -88  -195  -492 -1550 -1417 -2049 -2394 -1539 -2245 -1030 -1028 -1925
foe_face_progress        -200  -332  -498  -395  -395  -200  -379  -395  -200  -162  -162  -200
foe_ko_threat           -3000 -3000 -3000 -3000 -3000 -3000 -3000 -3000 -3000 -3000 -3000 -3000
"""

# Hundredths of a log-probability. cues.pxd explains the rows and columns.
ORDERING = """
                            place sl_sl sl_fl fl_sl fl_fl x_place x_sl_sl x_sl_fl x_fl_sl x_fl_fl
to_mill_0_to_0                256    31    14   -26   -87       0       0       0       0       0
to_mill_1_to_0                477   163   275   179   236       0       0       0       0       0
to_mill_2_to_0                489   240   463   290   516       0       0       0       0       0
to_mill_0_to_1                334    65    98    63    35     138      91      54      30     -35
to_mill_1_to_1                143    61    49   193    40     216      91      70      24     -19
to_mill_2_to_1                  0     0     0     0     0     419     188     226     190     315
to_mill_0_to_2                331   191   -76   431   160     367     155     189     123     271
to_mill_1_to_2                  0     0     0     0     0     -13      37     122     -55      31
to_mill_0_to_3                  0     0     0     0     0    -284     -48       6    -122    -242
to_own_threat                 466   109    85   234   402       0       0       0       0       0
to_own_big_threat               0    59   502   342   500     -54       0     -39       0       0
to_own_fork_or_closer          36     0     0    42    68       0       0       0       0       0
to_own_approach                 0   158   250   109    50       0      53      66      42      95
to_own_pinned                   0     0     0     0     0       0     230     270       0       0
to_own_promising_square       -29     0     0    64    85     102       0       0     179       0
to_own_crossing_or_mobile       0    90    61    41    47       0      68       0      52      51
to_foe_threat                 659   123   294   177   367      75     274     183     282     106
to_foe_big_threat             538   277   463   250   458     770     365     260     271     582
to_foe_fork_or_closer         122     0     0     0   -37       0     194       0     261       0
to_foe_approach               -31     0     0    45    77       0       0       0      61     -81
to_foe_guarded_mill             0     0     0     0     0      85      72     -61     138     -31
to_foe_promising_square        47   -35   130  -101   -46       0       0      75       0       0
to_foe_crossing_or_mobile      62     0     0    53     0      35      54       0       0       0
from_mill_1_to_0                0   -69   -55   -30    21       0       0       0       0       0
from_mill_2_to_0                0  -121  -170  -174  -204       0       0       0       0       0
from_mill_3_to_0                0    44   -11  -109    82       0       0       0       0       0
from_mill_1_to_1                0   -87   -79   -56   -59       0       0       0       0       0
from_mill_2_to_1                0   -61   -29  -202  -150       0       0       0       0       0
from_mill_1_to_2                0  -186  -100  -403  -365       0       0       0       0       0
from_own_threat                 0   -93   -82   -72   -92       0       0       0       0       0
from_own_big_threat             0  -392  -501  -366  -500       0       0       0       0       0
from_own_fork_or_closer         0     0    37     0     0       0       0       0       0       0
from_own_approach               0     0    37   -71     0       0       0       0       0       0
from_own_guarded_mill           0   -53   -74   -55   -71       0       0       0       0       0
from_own_promising_square       0     0     0  -170     0       0       0       0       0       0
from_own_crossing_or_mobile     0     0     0   -73  -121       0       0       0       0       0
from_foe_big_threat             0   -32     0     0     0       0       0       0       0       0
from_foe_pinned                 0   -34     0  -216     0       0       0       0       0       0
from_foe_promising_square       0     0  -102     0     0       0       0       0       0       0
from_foe_crossing_or_mobile     0     0     0     0    70       0       0       0       0       0
"""
