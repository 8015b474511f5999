"""The weights of the cube board, as written by `python -m bench.morris.tune`."""

# Thousandths of a piece. features.pxd explains the rows and columns.
EVALUATION = """
                        early  mid  late   s_s   s_b   s_f   b_s   b_b   b_f   f_s   f_b   f_f
own_turn                    2    6    43  -115   -79 -1215  -150  -110 -1418  1225  1442  -227
own_pieces                885  425   439    38   138  -530    38    38  -530  1549   959  2645
own_hand_pieces          -119 -105   106     0     0     0     0     0     0     0     0     0
own_no_spare_piece          0   97   194   373   327    81   338   378  -122 -1360  -568 -8959
own_one_spare_piece         0   38   -46   177   189  -274   177   177  -274  -771  -575 -3119
own_few_spare_pieces        0   80   208   300   293  -100   265   305  -303   -74  -205   -37
own_pieces_past_20       -119 -127  -180   209   170   558   209   209   558     0     0     0
own_pieces_past_24       -128  124   187   266   283   259   266   266   259     0     0     0
own_pieces_past_28       -107   98   203   222   337   463   222   222   463     0     0     0
own_pieces_past_32       -140   90   129   233   410   449   233   233   449     0     0     0
own_lead                  -51  -10    25   105   141 -1215   105   105 -1418     0     0  1242
own_lead_pieces            29  272   398  -145    35  -177  -145  -145   741     0     0  1591
own_rich_lead              31  -76   -91   194   196    80   194   194    80     0     0     0
own_crossing_pieces       -65   12    65    93    81   109    34    72    22    40    69   223
own_frame_pieces          176  269   412   324   267   236   249   242   298   239   238   583
own_slides                 12   16     6   -27   -12   -29    -9    22   -16   -29    70  -142
own_slides_lacking        -62  -61  -351  -663  -663  -100  -640  -663  -100  -100  -100  -100
own_stuck_pieces          -26  -47   -91   -90   -28    60   -50   -56    25   -49    46    -1
own_mills                 -31  -83     7    -4   -38    32    46    20     3   139   102  1603
own_milled_pieces         -30 -117  -204  -193  -171   -33  -153  -182    50    75   -94   141
own_openable_mill           2   68   370   589   199   236   231   358   178   321     0  2464
own_openable_mills          1   15    40    80    30    82     5   -12   -67   -66   -89  -230
own_open_ones              42  -80  -206  -195  -183  -128  -185  -232  -211  -109  -266  -647
own_open_twos             375  193    75  -271  -359   -82  -182  -317   -26    76  -276  1684
own_approached_twos         1   55   185    62    76   143    -8    47    34   -27   -99   -89
own_blocked_twos         -119 -204  -252  -187  -175  -179  -207  -233  -352   -16    -6  -740
own_pinned_blockers        45   64    56    32   -38   -78   -22   117   -26     0     0     0
own_pinned_running_mill    79   64   306   213   148   415   257   205   225     0     0     0
own_threat                 65   88   355  1105   564  1767   651   742  1898  1439  1253  6680
own_second_threat          90  138   263   364    48  1463   117   180  1483   181   162   937
own_third_threat          143  192   150    86    97  1325   153   164  1292   -23    84  -527
own_unguarded_threat      -55  -65   -10   183  -247   400  -167  -146   466    70   -74  1438
own_running_mill          500  500   622  1343   432  2081   625   837  2537   500   500   500
own_second_running_mill     0    0    59   325   335  1085   275   287  1144     0     0     0
own_renewing_threat       230  309   575     0     0     0     0     0     0   576   256  1807
own_answered_threat        -3  -13   -95     0     0  -180     0     0  -162     0     0  -109
own_fork                  142  182   279   150   150   150   150   150   150   118   132   454
own_second_fork           163  244   283     0     0     0     0     0     0   -90    52   669
own_quiet_fork            -12    4   290     0     0     0     0     0     0   364    60  1011
own_fives                  29  115   -72   -81   -22    59    40   -86   -59  1146   747 -1027
own_sixes                 394  248   366    94    41   -62   151   138   -88  2767  1708  -719
own_sevens                820  848   980   263   615  -161   360   275  -130  1563  1877  1505
own_blocked_squares       -22   34   116   107   -76  -108   123   137   -54   697   380   153
own_squares               884  450   191   647   651    27   658   647    35  1437  1473  1638
own_openable_square      -110 -152  -432   -12     3  -160   -11   -12  -152   437   473   636
own_square_threat        1300 1355  1476  1613  2110  1475  1590  1608  1477  2043  2354  2005
own_face_progress         200  220   322   303   296   228   303   303   228   200   200   200
foe_pieces               -865 -441  -443   -46   -46 -1589  -158   -46  -946   523   523 -2845
foe_hand_pieces           119  114  -100     0     0     0     0     0     0     0     0     0
foe_no_spare_piece          0  -50  -109  -457  -421  1153  -402  -452   395  -122    96 10558
foe_one_spare_piece         0  -45    40  -218  -218   640  -222  -218   480   265   265  3494
foe_few_spare_pieces        0  -66   -88  -314  -278   -70  -293  -309   109    78   296   641
foe_pieces_past_20        127  159   207  -172  -172     0  -147  -172     0  -584  -584     0
foe_pieces_past_24        112 -161  -194  -258  -258     0  -256  -258     0  -238  -238     0
foe_pieces_past_28         94  -48  -191  -225  -225     0  -359  -225     0  -448  -448     0
foe_pieces_past_32        151 -128  -163  -271  -271     0  -441  -271     0  -521  -521     0
foe_lead                   74    1    25   -78   -78     0  -113   -78     0  1225  1442 -1855
foe_lead_pieces           -12 -197  -369   163   163     0   -30   163     0   140  -780 -1910
foe_rich_lead             -38   42    73  -227  -227     0  -213  -227     0  -109  -109     0
foe_crossing_pieces        59  -20   -74   -96   -35   -56   -80   -76   -69  -129   -27  -264
foe_frame_pieces         -173 -292  -427  -327  -252  -215  -269  -247  -227  -255  -330  -514
foe_slides                -19  -15    -9    25    12    26    15   -17   -73    41    33   154
foe_slides_lacking         96   55   313   562   538   100   562   562   100   100   100   100
foe_stuck_pieces           22   48    87    85    54    48    28    54   -57   -40   -17   191
foe_mills                  13   73   -25    92    32    44   113    52    69    93   103  -444
foe_milled_pieces          38  129   214   170   133  -180   144   151    18    21   -70  -569
foe_openable_mill          13  -72  -398  -452  -152  -359  -161  -254   -30  -339  -235 -2028
foe_openable_mills          8  -12   -33   -73   -11    50   -25     0    84   -83    77    58
foe_open_ones             -35   87   214   199   192    99   184   232   259   161   245   672
foe_open_twos            -443 -222    44   268   183   -91   362   312   267   107    31 -1311
foe_approached_twos         8  -51  -126   -61    20    25   -87   -50    83  -137    -5    16
foe_blocked_twos          123  217   258   194   227   -31   181   251    -1   206   385   956
foe_pinned_blockers       -55  -62   -51   -23    18     0    44  -121     0    52    40     0
foe_pinned_running_mill   -62  -65  -298  -160  -211     0  -137  -156     0  -229  -142     0
foe_threat                 62   92  -277  -302  -125 -1299    -2   -69 -1199    24   -32 -1967
foe_second_threat           6  -71  -503  -442  -132  -252   -88  -230  -197 -1499 -1961 -2521
foe_third_threat          -38 -162  -453  -157  -171    21  -113  -216   -79 -1728 -1847  -435
foe_unguarded_threat      156  156    89  -638  -358  -167  -216  -359   -35  -319  -226 -1257
foe_running_mill         -500 -500 -1109 -1119  -563  -500  -333  -743  -500  -703  -834  -500
foe_second_running_mill     0    0  -460  -497  -405     0  -414  -443     0 -1748 -2160     0
foe_renewing_threat       -57  -38  -231     0     0  -463     0     0  -229     0     0  -724
foe_answered_threat       118  158   388     0     0     0     0     0     0   305   204   900
foe_fork                 -150 -180  -229  -150  -150  -228  -150  -150  -192  -150  -150  -756
foe_second_fork          -163 -239  -276     0     0    95     0     0   -42     0     0  -766
foe_quiet_fork             -3  -17  -137     0     0   -38     0     0    21     0     0   895
foe_fives                  22  -84    61    65   -28 -1067    33    52  -736   -48    68   596
foe_sixes                 -82 -225  -171   -74  -134 -2528   -35  -128 -1562    75   105  2020
foe_sevens                -43    5  -107  -268  -378 -1604  -629  -306 -1879   170   148 -1125
foe_blocked_squares        41  -14   -99  -121  -133  -556    80  -151  -262   207    82  -577
foe_squares              -872 -414  -159  -697  -712 -1503  -701  -697 -1541  -225  -209  -773
foe_openable_square       102   99   310    94    94  -503    82    94  -541   169   185   228
foe_square_threat         -81 -154  -488 -1209 -1219 -2082 -1781 -1231 -2355  -846  -846 -1685
foe_face_progress        -200 -303  -328  -271  -271  -200  -273  -271  -200  -211  -211  -200
"""

# Hundredths of a log-probability. cues.pxd explains the rows and columns.
ORDERING = """
                            place sl_sl sl_fl fl_sl fl_fl x_place x_sl_sl x_sl_fl x_fl_sl x_fl_fl
to_mill_0_to_0                224    24    13   -16   -73       0       0       0       0       0
to_mill_1_to_0                486   158   268   188   225       0       0       0       0       0
to_mill_2_to_0                425   254   433   314   432       0       0       0       0       0
to_mill_0_to_1                311    56    84    73    31     126      83      49      33     -40
to_mill_1_to_1                 95    61    42   197    37     196      75      74      20      -6
to_mill_2_to_1                  0     0     0     0     0     400     177     242     183     340
to_mill_0_to_2                289   181   -34   441   121     367     156     187     128     272
to_mill_1_to_2                  0     0     0     0     0     -24      22     128     -65      43
to_mill_0_to_3                  0     0     0     0     0    -295     -66      16    -113    -219
to_own_threat                 464   117   107   238   454       0       0       0       0       0
to_own_big_threat             500   161   501   319   500     -42       0       0       0       0
to_own_fork_or_closer          40     0     0    70    47       0       0       0       0       0
to_own_approach                 0   170   261    76    77       0      48       0      49     123
to_own_pinned                   0     0     0     0     0       0     221     258       0       0
to_own_promising_square        64     0     0    36   135     115       0       0     211       0
to_own_crossing_or_mobile       0    75    56     0    55       0      62       0      47      62
to_foe_threat                 600   131   251   177   394      62     264     196     273     123
to_foe_big_threat             505   227   422   255   428     710     421     273     294     595
to_foe_fork_or_closer          89     0    35     0   -54     189     200       0     249       0
to_foe_approach                 0     0     0    60     0       0       0       0      49     -99
to_foe_guarded_mill             0     0     0     0     0      95      74     -77     123       0
to_foe_promising_square        50     0   164  -108   -35       0       0      78       0       0
to_foe_crossing_or_mobile      48     0     0    56     0      36      43       0       0       0
from_mill_1_to_0                0   -71   -56   -41    16       0       0       0       0       0
from_mill_2_to_0                0  -132  -174  -188  -240       0       0       0       0       0
from_mill_3_to_0                0    64    10  -110   102       0       0       0       0       0
from_mill_1_to_1                0   -78   -82   -62   -53       0       0       0       0       0
from_mill_2_to_1                0   -52   -19  -194  -130       0       0       0       0       0
from_mill_1_to_2                0  -190  -109  -407  -307       0       0       0       0       0
from_own_threat                 0   -69  -106   -84   -74       0       0       0       0       0
from_own_big_threat             0  -284  -499  -395  -500       0       0       0       0       0
from_own_fork_or_closer         0     0    39     0     0       0       0       0       0       0
from_own_approach               0     0    39   -63    47       0       0       0       0       0
from_own_guarded_mill           0   -75   -79   -51   -47       0       0       0       0       0
from_own_promising_square       0     0     0  -153     0       0       0       0       0       0
from_own_crossing_or_mobile     0     0     0   -71  -107       0       0       0       0       0
from_foe_big_threat             0   -51     0     0     0       0       0       0       0       0
from_foe_approach               0     0     0     0   -64       0       0       0       0       0
from_foe_pinned                 0   -55     0  -201     0       0       0       0       0       0
from_foe_promising_square       0     0  -125     0     0       0       0       0       0       0
from_foe_crossing_or_mobile     0     0     0     0    54       0       0       0       0       0
"""
