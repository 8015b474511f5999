"""The weights of the classic board, as written by `python -m bench.morris.tune`."""

# Thousandths of a piece. features.pxd explains the rows and columns.
EVALUATION = """
                        early   mid  late   s_s   s_b  s_f   b_s   b_b  b_f   f_s   f_b   f_f
own_turn                    3    12   -13   -42  -118 -333    46   -41 -234   340   235   185
own_pieces               1046  1228  1194  1147  1256 1177  1147  1147 1177   660   765   815
own_hand_pieces           162   294   402     0     0    0     0     0    0     0     0     0
own_no_spare_piece          0     0    36   640   592 -136   728   642  -36   340   235   185
own_one_spare_piece         0     1     3   -27  -229 -829   -27   -27 -829     0     0     0
own_few_spare_pieces      -30    19   272   195   116 -339   283   196 -240   340   235   185
own_crossing_pieces       102   113   162    54    14    0    -2    12   -6    14    10   -24
own_slides                 88   100    59    52    -7  -10    68   -11   18    32    -6   -87
own_slides_lacking        -26   -61   -34  -126   -88  -57   -54   -90   14  -100  -100  -100
own_stuck_pieces          -35   -28  -141  -154   -58  -15   -56   -97    3     5   -17  -127
own_mills                  61    50    10   359   350   47   361   344   56   116   114    36
own_milled_pieces        -117  -218  -107  -191  -240  -20  -186  -237    6    48    41  -193
own_openable_mill         -39   -55    41   939   846  163   923   924  161    18    16   -37
own_openable_mills         14   148   218   117     5   29    48    54   16   -27   -23     2
own_open_ones              12    34    12    36    25   38    61    61   59    20    57  -688
own_open_twos             237   236   222   -10   -25   40    65    -6  133     6   -41  1206
own_approached_twos       -22    26    87   159    54   92    76    87   54     0    -8   381
own_blocked_twos         -257  -239  -134   -28     4    0    10   -15   69    97    49  -662
own_pinned_blockers       -54   -33   -51    24    40   53    46    25   46     0     0     0
own_pinned_running_mill     0    46   154   173   177  160   173   173  160     0     0     0
own_threat                279   312   355  1007   594  849   741   844  877   182   167  1306
own_second_threat         353   336   275   522   485  317   522   522  317   224   192   301
own_third_threat            5     0    22    52    60    0    52    52    0     0     0     0
own_unguarded_threat      124   262   259   235  -134  628   -23    74  654    30     2  1102
own_running_mill          500   500   500   560   507  583   560   560  583   500   500   500
own_second_running_mill     0     0     0     4     6    0     4     4    0     0     0     0
own_renewing_threat        21   -32   112     0     0    0     0     0    0    35    30     3
own_answered_threat        88   107   110     0     0    0     0     0    0     0     0     6
own_fork                   63    20    68   150   150  150   150   150  150    52    14  -133
own_second_fork            87    77    42     0     0    0     0     0    0    14    13   -13
own_quiet_fork             13   103   240     0     0    0     0     0    0    44    -3  2326
foe_pieces              -1029 -1235 -1219 -1174 -1174 -667 -1294 -1174 -766 -1171 -1171 -1185
foe_hand_pieces          -144  -257  -302     0     0    0     0     0    0     0     0     0
foe_no_spare_piece          0     0   -36  -800  -875 -333  -725  -798 -234   112     7   185
foe_one_spare_piece         0     3     3   -69   -69    0   125   -69    0   857   857     0
foe_few_spare_pieces       45    71  -153  -103  -178 -333   -11  -101 -234   349   244   185
foe_crossing_pieces      -124  -143  -193  -109   -24  -18   -38   -64  -11     1     3   101
foe_slides                -87  -103   -59   -25   -49  -46    22    25    4     9   -17    59
foe_slides_lacking         18   109    55   109    69  100    89    77  100    42   -20   100
foe_stuck_pieces          -27    32   118   120    48  -30    42    80   15    18    -2    17
foe_mills                 -55   -31   -34  -243  -253 -110  -245  -239 -113   -44   -62   -22
foe_milled_pieces         134   211   116   178   151  -30   170   192  -38    65     9   235
foe_openable_mill          44    83   -21  -398  -403   -1  -390  -394   -4  -124  -132   100
foe_openable_mills         18  -129  -212  -196  -192   42   -87  -150   16   -61   -43    58
foe_open_ones             -15   -30   -18   -65   -78   -2   -33   -45  -55   -20   -51   584
foe_open_twos            -144  -314   -95    34   -45  -20    36    23   40   -30  -122  -614
foe_approached_twos       -55    19   -57  -139   -82  -23   -83   -69    0   -66   -37    25
foe_blocked_twos          304   306   206   112    54  -96    56   100  -52   -15   -65   839
foe_pinned_blockers        46     8    18     9   -11    0   -23     7    0   -75   -54     0
foe_pinned_running_mill     0   -80  -177  -162  -162    0  -170  -162    0   -50   -50     0
foe_threat                  8   -50  -238  -203   -22 -165   112   -98 -151  -125   -76   -65
foe_second_threat        -416  -465  -628  -478  -478 -255  -437  -478 -209  -902  -902  -949
foe_third_threat         -136  -200   -52   -63   -63    0   -80   -63    0     0     0     0
foe_unguarded_threat      171   194    72  -786  -606  -22  -445  -681  -15     0    37    36
foe_running_mill         -500  -500  -490  -336  -336 -500  -330  -336 -500  -518  -518  -500
foe_second_running_mill     0     0    33   -19   -19    0   -22   -19    0   -19   -19     0
foe_renewing_threat       -24    59    81     0     0  -28     0     0  -28     0     0    18
foe_answered_threat       -29   150    48     0     0    0     0     0    0     0     0   254
foe_fork                  -53   -18  -101  -150  -150  -88  -150  -150  -66  -150  -150     8
foe_second_fork           -62   -17    29     0     0   12     0     0    9     0     0   369
foe_quiet_fork            -28   -71   -76     0     0   37     0     0   51     0     0   123
"""

# Hundredths of a log-probability. cues.pxd explains the rows and columns.
ORDERING = """
                            place sl_sl sl_fl fl_sl fl_fl x_place x_sl_sl x_sl_fl x_fl_sl x_fl_fl
to_mill_0_to_0                -14   -35    18  -174  -179       0       0       0       0       0
to_mill_1_to_0                  4   -29   100   129   377       0       0       0       0       0
to_mill_2_to_0                306   292     0   183     0       0       0       0       0       0
to_mill_0_to_1                 19    -9    44    -5   -12     -16      66      30      28      30
to_mill_1_to_1               -163   -38   123   -30  -152     -23      64       0      20       0
to_mill_2_to_1                  0     0     0     0     0     333     132     150       0     150
to_mill_0_to_2                 97    68  -135   201   306     114      72     100     125     100
to_mill_1_to_2                  0     0     0     0     0    -128     -54       0     -44       0
to_mill_0_to_3                  0     0     0     0     0       0     -51     -50       0     -50
to_own_threat                 269     0     0    87     0       0       0       0       0       0
to_own_fork_or_closer         217     0     0     0   -88       0       0       0       0       0
to_own_approach               -45   161   174     0     0       0       0       0       0       0
to_own_pinned                   0     0     0     0     0      55     171       0       0       0
to_own_crossing_or_mobile     214    72    41   203     0      61      63       0      37       0
to_foe_threat                 437   252   265   350   706     173     191     300     268     300
to_foe_big_threat               0     0     0     0     0       0       0     500       0     500
to_foe_fork_or_closer          65     0     0     0   -65       0     190     200     281     200
to_foe_approach                 0    37  -107   140     0       0       0       0      81       0
to_foe_crossing_or_mobile      74    48    56    57     0      62       0       0      49       0
from_mill_1_to_0                0   -38    44   108    96       0       0       0       0       0
from_mill_2_to_0                0   -32     9  -111     0       0       0       0       0       0
from_mill_3_to_0                0    75    -7    80    80       0       0       0       0       0
from_mill_1_to_1                0   -79   -32   -17    33       0       0       0       0       0
from_mill_2_to_1                0   -22   -28   -69   109       0       0       0       0       0
from_mill_1_to_2                0  -123  -207  -156  -248       0       0       0       0       0
from_own_threat                 0   -88     0    66     0       0       0       0       0       0
from_own_fork_or_closer         0   -38     0     0     0       0       0       0       0       0
from_own_approach               0   -38     0     0     0       0       0       0       0       0
from_own_guarded_mill           0   -94  -131   -50  -148       0       0       0       0       0
from_own_crossing_or_mobile     0  -108   -79  -129     0       0       0       0       0       0
from_foe_approach               0   -36     0   -95     0       0       0       0       0       0
from_foe_pinned                 0  -166     0  -237     0       0       0       0       0       0
from_foe_crossing_or_mobile     0     0     0   -41     0       0       0       0       0       0
"""
