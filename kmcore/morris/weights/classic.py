"""The weights of the classic board, as written by `python -m bench.morris.tune`."""

# Thousandths of a piece. features.pxd explains the rows and columns.
EVALUATION = """
                        early   mid  late   s_s   s_b  s_f   b_s   b_b  b_f   f_s   f_b   f_f
own_turn                    4    13   -16   -80  -144 -314    -4   -78 -224   321   225   188
own_pieces               1044  1226  1191  1130  1219 1139  1130  1130 1139   679   775   812
own_hand_pieces           145   277   380     0     0    0     0     0    0     0     0     0
own_no_spare_piece          0     0    36   577   530 -145   653   579  -55   321   225   188
own_one_spare_piece         0    -2   -28   -52  -209 -714   -52   -52 -714     0     0     0
own_few_spare_pieces      -25    18   257   166    99 -321   242   168 -231   321   225   188
own_crossing_pieces        89   113   179    58    23    1     0    14  -10    15    10   -18
own_slides                103   104    56    59   -15  -14    65    -5   19    32    -3   -99
own_slides_lacking        -25   -76   -50  -122   -86  -72   -63   -87   11  -100  -100  -100
own_stuck_pieces          -47   -40  -153  -165   -75   -9   -65  -108    2     0   -20  -126
own_mills                  66    56    34   333   316   40   332   318   50   113   113    46
own_milled_pieces        -101  -200  -102  -159  -226  -27  -160  -204    2    39    40  -163
own_openable_mill         -34   -86    47   923   845  161   908   908  163    13    13   -24
own_openable_mills         -5   143   223   125    21   34    67    61   23   -32   -25   -15
own_open_ones               9    28     0    42    33   35    63    65   54    12    51  -671
own_open_twos             235   238   244    10   -27   46    81    13  127     2   -43  1160
own_approached_twos       -13    69   116   166    60   84    85    91   56    -1    -4   397
own_blocked_twos         -250  -232  -143    -9    23    9    43     4   69    81    40  -648
own_pinned_blockers       -36   -31   -53    26    43   32    44    26   42     0     0     0
own_pinned_running_mill     0    42   144   187   188  145   187   187  145     0     0     0
own_threat                278   305   380  1023   642  810   772   864  834   170   162  1259
own_second_threat         352   333   273   520   493  309   520   520  309   233   195   301
own_third_threat            5     0    20    48    55    0    48    48    0     0     0     0
own_unguarded_threat      128   270   262   260   -86  590    15   103  612    34     6  1056
own_running_mill          500   500   500   572   523  569   572   572  569   500   500   500
own_second_running_mill     0     0     0     1     2    0     1     1    0     0     0     0
own_renewing_threat        11     0    92     0     0    0     0     0    0    33    25     3
own_answered_threat        94    94    55     0     0    0     0     0    0     0     0     5
own_fork                   61    34    92   150   150  150   150   150  150    56    18   -91
own_second_fork            82    77    69     0     0    0     0     0    0     9    11    -4
own_quiet_fork              9    98   261     0     0    0     0     0    0    38    -9  2190
foe_pieces              -1022 -1223 -1222 -1162 -1162 -686 -1255 -1162 -776 -1132 -1132 -1188
foe_hand_pieces          -129  -240  -261     0     0    0     0     0    0     0     0     0
foe_no_spare_piece          0     0   -39  -723  -788 -314  -656  -721 -224   122    27   188
foe_one_spare_piece         0     0    28   -34   -34    0   115   -34    0   737   737     0
foe_few_spare_pieces       41    82  -159   -75  -139 -314     5   -73 -224   331   235   188
foe_crossing_pieces      -110  -151  -209  -118   -26  -25   -46   -72  -11    -3     5   109
foe_slides                -99  -109   -54   -25   -40  -41    34    25    2    16   -17    67
foe_slides_lacking         18   104    72   112    76  100    92    88  100    60   -15   100
foe_stuck_pieces          -20    38   139   123    55  -25    46    87   18    17    -1    17
foe_mills                 -61   -45   -33  -212  -221 -103  -208  -207 -110   -33   -53   -25
foe_milled_pieces         118   206   110   154   127  -10   162   168  -31    75    16   224
foe_openable_mill          40    97   -33  -387  -391    7  -382  -382   -1  -130  -142    98
foe_openable_mills         38  -124  -219  -204  -201   35  -103  -164    9   -67   -50    44
foe_open_ones             -13   -24    -5   -80   -85   -7   -48   -57  -51   -19   -47   584
foe_open_twos            -145  -309  -121    16   -71  -20    35     2   40   -43  -118  -628
foe_approached_twos       -47     7   -85  -144   -93  -20   -87   -74   -3   -60   -39    37
foe_blocked_twos          291   312   210   110    38  -75    58    97  -41   -22   -65   845
foe_pinned_blockers        38    -9    20    18    -6    0   -15    15    0   -61   -53     0
foe_pinned_running_mill     0   -70  -159  -169  -169    0  -176  -169    0   -44   -44     0
foe_threat                 -5   -48  -188  -220   -47 -160    77  -114 -149  -123   -83  -145
foe_second_threat        -412  -490  -650  -475  -475 -260  -442  -475 -211  -855  -855  -883
foe_third_threat         -128  -171   -51   -58   -58    0   -71   -58    0     0     0     0
foe_unguarded_threat      171   163    31  -798  -627  -24  -482  -692  -15     7    40     7
foe_running_mill         -500  -500  -480  -365  -365 -500  -354  -365 -500  -541  -541  -500
foe_second_running_mill     0     0    32    -2    -2    0    -4    -2    0   -17   -17     0
foe_renewing_threat        -9    56    89     0     0  -27     0     0  -23     0     0    19
foe_answered_threat       -51   145    60     0     0    0     0     0    0     0     0   216
foe_fork                  -69   -40  -144  -150  -150  -86  -150  -150  -68  -150  -150   -10
foe_second_fork           -48   -15    20     0     0   12     0     0    8     0     0   338
foe_quiet_fork            -16   -74   -79     0     0   43     0     0   58     0     0   103
"""

# Hundredths of a log-probability. cues.pxd explains the rows and columns.
ORDERING = """
                            place sl_sl sl_fl fl_sl fl_fl x_place x_sl_sl x_sl_fl x_fl_sl x_fl_fl
to_mill_0_to_0                -29   -52    15  -148  -169       0       0       0       0       0
to_mill_1_to_0                  2   -29    97   146   348       0       0       0       0       0
to_mill_2_to_0                337   315     0   156     0       0       0       0       0       0
to_mill_0_to_1                  3    -9    54     4   -47      18      48      30      70      30
to_mill_1_to_1               -195   -52   120   -36  -129     -40      52       0     -19       0
to_mill_2_to_1                  0     0     0     0     0     293     152     150       0     150
to_mill_0_to_2                132    77  -137   195   280     128      56     100     102     100
to_mill_1_to_2                  0     0     0     0     0    -119     -27       0     -23       0
to_mill_0_to_3                  0     0     0     0     0       0     -51     -50       0     -50
to_own_threat                 237     0     0   117     0       0       0       0       0       0
to_own_fork_or_closer         190     0     0     0   -60       0       0       0       0       0
to_own_approach                30   153   181     0     0     -30       0       0       0       0
to_own_pinned                   0     0     0     0     0       0     178       0       0       0
to_own_crossing_or_mobile     211    65    60   190   -45       0      59       0       0       0
to_foe_threat                 393   232   263   366   680     161     181     300     281     300
to_foe_big_threat               0     0     0     0     0       0       0     500       0     500
to_foe_fork_or_closer          70     0     0     0     0       0     193     200     262     200
to_foe_approach               -31    40  -110   124     0       0       0       0      62       0
to_foe_crossing_or_mobile      64    44    56    51   -37      56      36       0       0       0
from_mill_1_to_0                0   -42    47    98    81       0       0       0       0       0
from_mill_2_to_0                0   -43    -7   -87     0       0       0       0       0       0
from_mill_3_to_0                0    71   -22    80    80       0       0       0       0       0
from_mill_1_to_1                0   -70   -35   -22    33       0       0       0       0       0
from_mill_2_to_1                0   -17   -37   -59    79       0       0       0       0       0
from_mill_1_to_2                0  -119  -166  -164  -259       0       0       0       0       0
from_own_threat                 0   -90     0     0     0       0       0       0       0       0
from_own_fork_or_closer         0   -51     0     0     0       0       0       0       0       0
from_own_approach               0   -51     0     0     0       0       0       0       0       0
from_own_guarded_mill           0   -92  -101   -79  -114       0       0       0       0       0
from_own_crossing_or_mobile     0  -101   -74  -119     0       0       0       0       0       0
from_foe_approach               0   -34     0  -108     0       0       0       0       0       0
from_foe_pinned                 0  -169     0  -223     0       0       0       0       0       0
from_foe_crossing_or_mobile     0     0     0   -37     0       0       0       0       0       0
"""
