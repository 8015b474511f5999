"""The weights of the cube board, as written by `python -m bench.morris.tune`."""

# Thousandths of a piece. features.pxd explains the rows and columns.
EVALUATION = """
                        early   mid  late   s_s   s_b   s_f   b_s   b_b   b_f   f_s   f_b    f_f
own_turn                    1   -51    80   -80   -36 -1818  -139   -70 -1991  1704  1892   -404
own_pieces                862   251   259    85   130  -762    85    85  -762  1726  1006   2725
own_hand_pieces           -62  -101   159     0     0     0     0     0     0     0     0      0
own_no_spare_piece          0   100   371   601   534  -378   542   611  -550 -1180  -303 -10482
own_one_spare_piece         0    32  -134   320   307  -544   320   320  -544  -887  -450  -3851
own_few_spare_pieces        0    14   208   465   354  -221   406   475  -393  -212  -301   -417
own_pieces_past_20       -131    38  -173   196   121   703   196   196   703     0     0      0
own_pieces_past_24       -132   215   297   269   257   438   269   269   438     0     0      0
own_pieces_past_28       -107    46   273   338   383   453   338   338   453     0     0      0
own_pieces_past_32        -25   226   283   260   507   382   260   260   382     0     0      0
own_lead                  -83    11   -54    66   109 -1818    66    66 -1991     0     0    834
own_lead_pieces            29   276   648  -218    56  -220  -218  -218   844     0     0   1765
own_rich_lead              53  -107  -246   162   204   -45   162   162   -45     0     0      0
own_crossing_pieces       -57    29    93   113   114   131    54    84    -5    44    99    162
own_frame_pieces          215   363   492   333   264   257   194   201   292   202   226    718
own_slides                 15    30    14   -34   -23   -20    -5    12    -5   -76    66    -80
own_slides_lacking        -40     6  -552 -1031 -1031  -100  -867 -1031  -100  -100  -100   -100
own_stuck_pieces          -33   -76  -117   -94   -30    77   -83   -83    19  -148    30     18
own_mills                 -83   -78    60    34   -90   197    76    23   248  -111  -157   2198
own_milled_pieces         -27  -141  -251  -207  -132   -87  -144  -216    17   169   -20    -61
own_openable_mill          43   123   617   766   119   231   197   570   238   305   -77   2713
own_openable_mills        -19   -15     0    67    20    72    -4    18  -156   -89   -39   -317
own_open_ones              43  -136  -267  -200  -161  -153  -189  -189  -223   -85  -260   -747
own_open_twos             401   101  -177  -270  -394  -112  -113  -311   -72   151  -434   1010
own_approached_twos       -23    99   245    53   136   149   -26    89   106   -42   -99     42
own_blocked_twos         -133  -247  -277  -192  -166  -183  -175  -258  -298    55    23   -664
own_pinned_blockers         0     0    28    44   -40   -90    -2   155   -46     0     0      0
own_pinned_running_mill     0     0   414   212   133   510   349   209   358     0     0      0
own_threat                  7    44   522  1111   489  2027   550   676  2150  1659  1380   7860
own_second_threat          91   123   434   339   -68  1565    22    41  1561   121   278   1311
own_third_threat          126   163   262   135   101  1645   208   153  1571    16   317   -207
own_unguarded_threat      -14   -70   -29   179  -381   323  -233  -201   404   -66  -234   1438
own_running_mill          500   500   770  1307   347  2181   642   887  2781   500   500    500
own_second_running_mill     0     0   119   371   402  1264   434   366  1405     0     0      0
own_renewing_threat       263   314   664     0     0     0     0     0     0   420   297   2247
own_answered_threat        29    40  -123     0     0  -130     0     0   -71     0     0    -90
own_fork                  138   153   331   150   150   150   150   150   150   201   138    425
own_second_fork           181   271   346     0     0     0     0     0     0  -280    60    517
own_quiet_fork            -22    32   313     0     0     0     0     0     0   349    30   1277
own_fives                   4    40   -69  -123   -64   126    30  -264  -101  1069   629  -1048
own_sixes                 297   344   117    19   -13     4   103    71   -40  3012  1639   -194
own_sevens                797   980   848   192   518  -272   276   161  -158  1588  2011   1691
own_blocked_squares       -20    -4    36   106   -15  -179    84   226   -15   480    -3    454
own_squares               718   114    85   370   390 -1010   407   372  -986  1653  1682   1592
own_openable_square      -275  -253  -570    46    94   650    46    47   674   653   682    645
own_square_threat        1276  1474  1360  1932  2661  1877  1794  1882  1876  2059  2480   2190
own_face_progress         200   404   574   -26     7   278   -26   -26   278   200   200    200
own_ko_threat            3000  3000  3000  3000  3000  3000  3000  3000  3000  3000  3000   3000
foe_pieces               -854  -282  -300   -99   -99 -1824  -165   -99 -1045   721   721  -2949
foe_hand_pieces            64   114  -134     0     0     0     0     0     0     0     0      0
foe_no_spare_piece          0  -157  -328  -692  -648   895  -651  -683    72   250   439  12156
foe_one_spare_piece         0   -32   122  -377  -377   701  -341  -377   330   497   497   4263
foe_few_spare_pieces        0  -113  -110  -487  -444    14  -390  -478   178   196   385   1142
foe_pieces_past_20        129    -8   271  -156  -156     0   -89  -156     0  -691  -691      0
foe_pieces_past_24        133  -229  -360  -257  -257     0  -214  -257     0  -418  -418      0
foe_pieces_past_28        111   -16  -261  -339  -339     0  -405  -339     0  -449  -449      0
foe_pieces_past_32         18  -250  -300  -299  -299     0  -552  -299     0  -424  -424      0
foe_lead                   96    -8    81   -48   -48     0  -107   -48     0  1704  1892  -1671
foe_lead_pieces           -10  -257  -643   236   236     0   -53   236     0   152  -890  -1943
foe_rich_lead             -57   103   244  -192  -192     0  -230  -192     0    11    11      0
foe_crossing_pieces        52   -43   -95  -112   -51   -65  -105   -84   -96  -156     4   -205
foe_frame_pieces         -210  -385  -519  -337  -202  -184  -266  -206  -225  -272  -318   -665
foe_slides                -20   -24   -19    31    11    85    25    -9   -61    39    22     88
foe_slides_lacking         91    73   496   844   707   100   844   844   100   100   100    100
foe_stuck_pieces           34    81   104    89    90   159    32    80   -35   -56   -10    179
foe_mills                  43    64   -65    52    12   256   168    39   286   -70  -141   -757
foe_milled_pieces          44   156   262   184   120  -260   102   185   -23    79   -39   -464
foe_openable_mill         -16  -124  -654  -584  -121  -373   -63  -452     3  -359  -306  -2152
foe_openable_mills         19    16     3   -58     5    84   -20   -28    47   -80   168    141
foe_open_ones             -35   142   270   203   195    77   164   189   253   180   250    775
foe_open_twos            -481  -155   161   266   111  -159   398   297   435   115    56   -995
foe_approached_twos        23   -92  -179   -50    44    38  -152   -83    89  -129   -66   -158
foe_blocked_twos          128   261   301   200   199   -96   177   287   -22   216   331    919
foe_pinned_blockers         0     0   -21   -35   -15     0    41  -164     0    70    72      0
foe_pinned_running_mill     0     0  -401  -165  -321     0  -115  -170     0  -290  -305      0
foe_threat                121   204  -302  -287   -85 -1550    43   -11 -1386    87     7  -2549
foe_second_threat          24   -13  -572  -421   -31  -158     0  -104  -303 -1640 -2203  -2523
foe_third_threat          -14  -134  -476  -186  -205   -11   -93  -200  -310 -1936 -1966   -196
foe_unguarded_threat      159   183   114  -687  -290    -7   -58  -328   153  -346  -230  -1459
foe_running_mill         -500  -500 -1183 -1148  -627  -500  -259  -864  -500  -889 -1044   -500
foe_second_running_mill     0     0  -491  -512  -518     0  -445  -524     0 -1722 -2364      0
foe_renewing_threat       -45   -43  -263     0     0  -272     0     0  -269     0     0   -591
foe_answered_threat       118   161   461     0     0     0     0     0     0   309   269    981
foe_fork                 -143  -168  -257  -150  -150  -352  -150  -150  -244  -150  -150   -752
foe_second_fork          -176  -262  -323     0     0   341     0     0   -51     0     0   -671
foe_quiet_fork              0   -17  -189     0     0    12     0     0    93     0     0   1277
foe_fives                  42     0    78   109     2 -1057    80   232  -696   -84   109    941
foe_sixes                 -34  -190   -72    -6   -81 -2625    34   -64 -1437    12    54   1822
foe_sevens                -40   -29    12  -212  -320 -1601  -560  -214 -1959   269   161  -1403
foe_blocked_squares        50    30   -15  -122   -69  -309    30  -242   144   277    27   -745
foe_squares              -685   -54   -40  -480  -517 -1710  -485  -481 -1742   696   680   -636
foe_openable_square       290   205   389    54    54  -710    36    53  -742  -488  -505    328
foe_square_threat         -25    86  -374 -1340 -1265 -2074 -2207 -1330 -2430 -1000  -988  -2112
foe_face_progress        -200  -439  -497    46    46  -200    -2    46  -200  -295  -295   -200
foe_ko_threat           -3000 -3000 -2969 -3000 -3000 -3000 -3000 -3000 -3000 -3000 -3000  -3000
"""

# Hundredths of a log-probability. cues.pxd explains the rows and columns.
ORDERING = """
                            place sl_sl sl_fl fl_sl fl_fl x_place x_sl_sl x_sl_fl x_fl_sl x_fl_fl
to_mill_0_to_0                224    24    13   -16   -61       0       0       0       0       0
to_mill_1_to_0                486   158   268   188   236       0       0       0       0       0
to_mill_2_to_0                425   254   433   314   426       0       0       0       0       0
to_mill_0_to_1                311    56    84    73    42     125      83      58      26     -34
to_mill_1_to_1                 95    61    42   197    57     194      75      69      15      -7
to_mill_2_to_1                  0     0     0     0     0     400     177     242     189     356
to_mill_0_to_2                289   181   -34   441   170     363     156     197     132     295
to_mill_1_to_2                  0     0     0     0     0     -23      22     119     -72      57
to_mill_0_to_3                  0     0     0     0     0    -300     -66       9    -134    -249
to_own_threat                 464   117   107   238   480       0       0       0       0       0
to_own_big_threat             500   161   501   319   500     -73       0       0       0       0
to_own_fork_or_closer          40     0     0    70    65       0       0       0       0       0
to_own_approach                 0   170   261    76   105       0      48      40      52     151
to_own_pinned                   0     0     0     0     0       0     221     262       0       0
to_own_promising_square        64     0     0    36   100     112       0       0     197       0
to_own_crossing_or_mobile       0    75    56     0    49       0      62       0      46      64
to_foe_threat                 600   131   251   177   332      62     264     185     272     128
to_foe_big_threat             505   227   422   255   404     725     421     193     277     656
to_foe_fork_or_closer          89     0    35     0   -71     191     200       0     249       0
to_foe_approach                 0     0     0    60    57     -36       0     -38      49    -140
to_foe_guarded_mill             0     0     0     0     0      99      74     -81     126       0
to_foe_promising_square        50     0   164  -108   -31       0       0      90       0       0
to_foe_crossing_or_mobile      48     0     0    56     0      36      43       0       0       0
from_mill_1_to_0                0   -71   -56   -41    19       0       0       0       0       0
from_mill_2_to_0                0  -132  -174  -188  -241       0       0       0       0       0
from_mill_3_to_0                0    64    10  -110   105       0       0       0       0       0
from_mill_1_to_1                0   -78   -82   -62   -52       0       0       0       0       0
from_mill_2_to_1                0   -52   -19  -194  -147       0       0       0       0       0
from_mill_1_to_2                0  -190  -109  -407  -351       0       0       0       0       0
from_own_threat                 0   -69  -106   -84   -96       0       0       0       0       0
from_own_big_threat             0  -284  -499  -395  -500       0       0       0       0       0
from_own_fork_or_closer         0     0    39     0     0       0       0       0       0       0
from_own_approach               0     0    39   -63    58       0       0       0       0       0
from_own_guarded_mill           0   -75   -79   -51   -68       0       0       0       0       0
from_own_promising_square       0     0     0  -153   -43       0       0       0       0       0
from_own_crossing_or_mobile     0     0     0   -71  -111       0       0       0       0       0
from_foe_big_threat             0   -51     0     0     0       0       0       0       0       0
from_foe_approach               0     0     0     0   -99       0       0       0       0       0
from_foe_pinned                 0   -55     0  -201     0       0       0       0       0       0
from_foe_promising_square       0     0  -125     0   -47       0       0       0       0       0
from_foe_crossing_or_mobile     0     0     0     0    62       0       0       0       0       0
"""
