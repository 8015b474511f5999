"""The weights of the cube board, as written by `python -m bench.morris.tune`."""

# Thousandths of a piece. features.pxd explains the rows and columns.
EVALUATION = """
                        early   mid  late   s_s   s_b   s_f   b_s   b_b   b_f   f_s   f_b   f_f
own_turn                   -1   -53   -79  -101    -2 -1295  -202   -90 -1582  1225  1539  -189
own_pieces                980   260   418  -110    -3  -885  -110  -110  -885  2056  1023  2907
own_hand_pieces           133   152   496     0     0     0     0     0     0     0     0     0
own_no_spare_piece          0    83   303   520   378    57   419   531  -230 -1603  -730 -9394
own_one_spare_piece         0    31  -683   253   316  -293   253   253  -293 -1328  -821 -3469
own_few_spare_pieces        0    15   -92   439   327   -36   338   450  -322    33     7  -268
own_pieces_past_20        -18    -4   188   251    85   627   251   251   627     0     0     0
own_pieces_past_24        -10   155   529   436   425   336   436   436   336     0     0     0
own_pieces_past_28         -1   271  -163   590   691   445   590   590   445     0     0     0
own_pieces_past_32         12   447   461   495   664  1029   495   495  1029     0     0     0
own_lead                 -194   -79    61    25   123 -1295    25    25 -1582     0     0   465
own_lead_pieces           -20   790   657  -311   174  -230  -311  -311  1106     0     0  2093
own_rich_lead             -70  -353  -324   125   173   226   125   125   226     0     0     0
own_crossing_pieces        66   132   194   171   148   135   146   126    83   102   116   509
own_frame_pieces          287   355   425   321   271   207   322   235   138   200   234   945
own_corner_pieces         227   177   177   121    35   106   131    99    98   101    70   285
own_frame_neighbours        6   -43   -54   -30   -89    34   -45   -10    44     2   -49  -151
own_milled_frame_pieces  -149    12   122    74    18   -23   -80    14    38   -62   -16  -107
own_frame_builders         38    20   103     0     0     0     0     0     0    49    46   165
own_frame_threat           18  -185   367   106  -110   204  -214    60   319   220   136   688
own_frame_fork            -75  -127   157     0     0     0     0     0     0   -71    86  -371
own_mobile_frame_pieces   -35    16    51     8    24    38   -91    30    80     2   -76  -624
own_odd_frame              -5    -5    23     0     0     0     0     0     0     0     0     0
own_slides                 21    42    23   -21    21   -68     3   -16   -79    10    93  -206
own_slides_lacking        -16   -29  -369  -680  -680  -100  -598  -680  -100  -100  -100  -100
own_stuck_pieces          -96   -94  -129  -127   -17    54  -103  -127   -18   -55    29   -86
own_mills                 -48  -229  -140    15    45   255    54    12   107  -100  -177  1830
own_milled_pieces           4  -154  -317  -267  -285   -48   -74  -287    12   325    19    53
own_openable_mill          86   160   745  1033   308    21   269   513    63   348   -76  2484
own_openable_mills        -36   -48    33    88    59    52  -109   -45  -154  -141  -133  -236
own_open_ones              65   -92  -286  -264  -272  -138  -240  -243  -180  -107  -248  -700
own_open_twos             370    68   -24  -343  -540   -20  -227  -400   -84   228  -331  2040
own_approached_twos       -33   149   145    18   120   109   -60    11    67  -120   -22  -239
own_blocked_twos         -137  -268  -326  -282  -147  -186  -301  -252  -383   -30     9  -893
own_pinned_blockers         0     0    19    46     4   -95    66    51  -136     0     0     0
own_pinned_running_mill     0     0   680   346    38   681   592   214   452     0     0     0
own_threat                 66    26   430  1727   898  1994   928  1122  2087  2158  1775  7149
own_second_threat         133   267   512   464    52  2167   164   165  1987   120   140   805
own_third_threat          116   310    -1    41    96  1799   209   159  1782  -308    73  -921
own_unguarded_threat       51    57   117   186  -384   794  -412  -345   706   -86  -296  1288
own_running_mill          500   500   700  1905   532  3383   777  1293  4247   500   500   500
own_second_running_mill     0     0   108   294   335  1764   357   384  1783     0     0     0
own_renewing_threat       350   344   633     0     0     0     0     0     0   587   134  2259
own_answered_threat        91    13  -139     0     0   -45     0     0  -106     0     0   -24
own_fork                  117   146   297   150   150   150   150   150   150   234     5   473
own_second_fork           177   297   482     0     0     0     0     0     0  -190   -27   786
own_quiet_fork            -80   -87   601     0     0     0     0     0     0   320    11   750
own_fives                 -71    -6    32  -172   -31   -24   -78  -132  -224  1164   718 -1496
own_sixes                  85   -57   341   -37   -67   -61    48   -33  -152  2499  1313  -732
own_sevens                634   656   945   211   559  -359   106   144  -385  1433  1609  1165
own_blocked_squares       -95  -149    -6   127   -62  -243   110    85  -129   384    43   321
own_squares               603   -98  -530   863   973  -561   885   863  -678  1297  1331  2153
own_openable_square      -397  -522 -1043  -522  -404   102  -524  -522   -14   297   331  1152
own_square_threat        1134  1178  1405  2337  3036  1750  2128  2242  1761  1911  2084  1665
own_face_progress         200   206   200   433   409   210   433   433   210   200   200   200
own_ko_threat            3000  3000  3000  3000  3000  3000  3000  3000  3000  3000  3000  3000
foe_pieces               -997  -357  -442    89    89 -2145   -43    89 -1070   843   843 -3189
foe_hand_pieces          -123  -146  -469     0     0     0     0     0     0     0     0     0
foe_no_spare_piece          0   -90  -288  -636  -537  1246  -471  -625   437  -207   107 11151
foe_one_spare_piece         0   -70   509  -303  -303  1127  -359  -303   665   207   207  3694
foe_few_spare_pieces        0   -96    54  -462  -363  -189  -344  -451  -124    21   335   593
foe_pieces_past_20         14    92  -194  -201  -201     0   -49  -201     0  -596  -596     0
foe_pieces_past_24         13  -169  -502  -422  -422     0  -388  -422     0  -319  -319     0
foe_pieces_past_28         18  -195   205  -572  -572     0  -694  -572     0  -468  -468     0
foe_pieces_past_32          8  -498  -501  -555  -555     0  -745  -555     0 -1013 -1013     0
foe_lead                  194    64   -18    28    28     0   -73    28     0  1225  1539 -1885
foe_lead_pieces            45  -696  -633   347   347     0  -155   347     0   230 -1159 -2312
foe_rich_lead              69   314   307  -160  -160     0  -178  -160     0  -227  -227     0
foe_crossing_pieces       -73  -142  -197  -182  -155  -114  -153  -131  -132  -177   -92  -516
foe_frame_pieces         -310  -342  -386  -329  -334  -185  -275  -250  -242  -266  -160  -725
foe_corner_pieces        -232  -153  -137  -114  -124   -74   -28  -103   -44   -88   -87   -71
foe_frame_neighbours        7    48    51    33    55    -3    94    17    66     3   -17   138
foe_milled_frame_pieces   138   -18  -133   -77    77    72   -32   -11    22    30   -56    17
foe_frame_builders        -37   -18   -43     0     0   -57     0     0   -49     0     0  -177
foe_frame_threat          185   439   226  -129   106  -258    26   -58  -192   233   110  -365
foe_frame_fork             94   102    31     0     0    56     0     0   -56     0     0   346
foe_mobile_frame_pieces    64   -16   -73    -9   101   -35   -20   -15    79    -3   -73   327
foe_slides                -29   -36   -30    19     0   -13   -18    14   -93    79    91   219
foe_slides_lacking        112    54   309   493   436   100   493   493   100   100   100   100
foe_stuck_pieces           85   100    94   124   112    33    18   118   -20   -40    26   259
foe_mills                  59   197   150   102    39   231    53    88   304  -107    11  -507
foe_milled_pieces          14   168   332   239    47  -403   245   258   -84    42   -34  -554
foe_openable_mill         -94  -140  -796  -833  -192  -371  -251  -408    78  -214  -162 -1937
foe_openable_mills         30    48   -38   -81   102   122   -56     5   130   -82   165   105
foe_open_ones             -49    89   276   270   256   110   275   258   266   169   205   743
foe_open_twos            -420  -106    96   329   237  -182   539   410   328    12    76 -1627
foe_approached_twos        58  -132   -98    -5    73   102  -133   -23    22   -81   -33   151
foe_blocked_twos          156   265   362   285   325     7   150   268   -34   213   383  1105
foe_pinned_blockers         0     0   -15   -29   -66     0    11   -52     0    55   158     0
foe_pinned_running_mill     0     0  -637  -260  -543     0   -26  -155     0  -331  -280     0
foe_threat                -34   102  -450  -509  -208 -1827  -138  -142 -1625   -24  -126 -1721
foe_second_threat        -123  -227  -826  -633  -154  -294   -69  -211  -192 -2135 -2578 -2652
foe_third_threat          -83  -407  -529  -128  -234   279  -122  -213   -61 -2671 -2719  -202
foe_unguarded_threat      149   272   102  -980  -385   -94  -229  -476   164  -400  -171 -1412
foe_running_mill         -500  -500 -1853 -1645  -703  -500  -424 -1213  -500 -1275 -1378  -500
foe_second_running_mill     0     0  -262  -512  -493     0  -461  -608     0 -2879 -3685     0
foe_renewing_threat        26   -40  -215     0     0  -503     0     0  -142     0     0 -1165
foe_answered_threat       -30   100   531     0     0     0     0     0     0   263   180   840
foe_fork                 -106   -55  -164  -150  -150  -213  -150  -150    -2  -150  -150  -822
foe_second_fork          -183  -304  -506     0     0    97     0     0   -28     0     0  -833
foe_quiet_fork             12   -81  -453     0     0  -167     0     0   -33     0     0  1235
foe_fives                 101    11   -60   156    99 -1137    67    98  -730     0   186  1094
foe_sixes                  12  -146  -220    47   -19 -2375    89    34 -1258   103   228  2272
foe_sevens                233   401     2  -263  -197 -1496  -603  -224 -1654   341   428 -1147
foe_blocked_squares       117   165     3  -149  -122  -296    99  -143    83   344   126  -788
foe_squares              -575   127   623  -948  -970 -1386 -1053  -948 -1420   178   322  -888
foe_openable_square       408   498   781   628   630  -386   524   628  -420   -22   122   113
foe_square_threat         -63  -223  -478 -1772 -1636 -1953 -2639 -1707 -2107  -981  -930 -1667
foe_face_progress        -200  -321  -512  -431  -431  -200  -419  -431  -200  -175  -175  -200
foe_ko_threat           -3000 -3000 -3000 -3000 -3000 -3000 -3000 -3000 -3000 -3000 -3000 -3000
"""

# Hundredths of a log-probability. cues.pxd explains the rows and columns.
ORDERING = """
                            place sl_sl sl_fl fl_sl fl_fl x_place x_sl_sl x_sl_fl x_fl_sl x_fl_fl
to_mill_0_to_0                268    20     6   -26   -89       0       0       0       0       0
to_mill_1_to_0                481   152   287   187   230       0       0       0       0       0
to_mill_2_to_0                532   237   434   242   473       0       0       0       0       0
to_mill_0_to_1                351    57    99    54    32     129      95      58      34     -15
to_mill_1_to_1                162    54    57   183    28     213      95      49      36       0
to_mill_2_to_1                  0     0     0     0     0     403     190     204     186     321
to_mill_0_to_2                368   169   -76   427    89     373     147     205     126     272
to_mill_1_to_2                  0     0     0     0     0     -21      35     103     -58      52
to_mill_0_to_3                  0     0     0     0     0    -296     -10      -6    -101    -206
to_own_threat                 545   115   105   273   418       0       0       0       0       0
to_own_big_threat             502   121     0   287     0       0       0       0       0       0
to_own_fork_or_closer          64     0     0    38    45       0       0       0       0       0
to_own_approach                 0   176   256   130    70       0      64      61      45      64
to_own_pinned                   0     0     0     0     0      34     228     303       0       0
to_own_promising_square         0     0     0    36     0      98       0       0     206       0
to_own_crossing_or_mobile      64    76    66    40    58       0      60       0      50      38
to_foe_threat                 730   151   297   207   433      76     290     160     290      97
to_foe_big_threat             502   335   423   359   455     720     389     253     296     568
to_foe_fork_or_closer         125     0    59     0     0     197     214       0     261       0
to_foe_approach               -46     0     0    34    50     -62       0       0      61     -68
to_foe_guarded_mill             0     0     0     0     0      79      65     -67     137       0
to_foe_promising_square        34     0   112   -94  -101       0       0      43       0       0
to_foe_crossing_or_mobile      70     0     0    58     0      55      50       0       0       0
from_mill_1_to_0                0   -47   -50   -26    48       0       0       0       0       0
from_mill_2_to_0                0  -107  -181  -147  -215       0       0       0       0       0
from_mill_3_to_0                0    54   -32  -131   109       0       0       0       0       0
from_mill_1_to_1                0   -75   -79   -43   -33       0       0       0       0       0
from_mill_2_to_1                0   -53   -39  -194  -104       0       0       0       0       0
from_mill_1_to_2                0  -174   -95  -365  -353       0       0       0       0       0
from_own_threat                 0   -95  -117   -95  -107       0       0       0       0       0
from_own_big_threat             0  -401     0  -355  -500       0       0       0       0       0
from_own_fork_or_closer         0     0    33     0     0       0       0       0       0       0
from_own_approach               0     0    33  -104    69       0       0       0       0       0
from_own_guarded_mill           0   -69   -75   -67   -88       0       0       0       0       0
from_own_promising_square       0     0    20  -157     0       0       0       0       0       0
from_own_crossing_or_mobile     0   -32     0   -77  -108       0       0       0       0       0
from_foe_approach               0     0     0     0   -45       0       0       0       0       0
from_foe_pinned                 0     0     0  -271     0       0       0       0       0       0
from_foe_promising_square       0     0   -53     0     0       0       0       0       0       0
from_foe_crossing_or_mobile     0     0     0   -41    44       0       0       0       0       0
"""
