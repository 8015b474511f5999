"""The weights of the classic board, as written by `python -m bench.morris.tune`."""

# Thousandths of a piece. features.pxd explains the rows and columns.
EVALUATION = """
                        early   mid  late   s_s   s_b   s_f   b_s   b_b   b_f   f_s   f_b   f_f
own_turn                    5    10   -10   -36  -100  -205    96     1  -116   212   109   124
own_pieces                863   998  1094   988  1007   952   843   843   843   630   734   718
own_hand_pieces           101   196   282     0     0     0     0     0     0     0     0     0
own_no_spare_piece          0     0    -5   335   -16  -141    96     1  -116   212   109   124
own_one_spare_piece         0     5   -16   -75  -352  -384     0     0     0     0     0     0
own_few_spare_pieces        3    13   235   195  -107  -212    96     1  -116   212   109   124
own_crossing_pieces        42    80   146    47    38     5   -23     2     0   -15    -1   -65
own_slides                108   107    72    56     3   -16    52     4     0    57    10   -36
own_slides_lacking        -21   -56   -38  -147   -29   -67   -33   -49   -10   -84   -84   -84
own_stuck_pieces          -21   -44  -123  -162   -45   -20   -56     1   -10    63     4   -97
own_mills                  73    67    80   257    75    51   101    88    90    98    89    67
own_milled_pieces         -34  -104   -80   -80    12   -16    52    11    17    42    13   -53
own_openable_mill         -11   -23    60   754    68    73    56     4     3    16     6   -18
own_openable_mills        -36     9    84   106    22    52   116     4     1   -20    -6  -249
own_open_ones             -20     2   -11    54    63    29    56    27    28    19    27  -556
own_open_twos             193   189   189    55    71    45   154    74    64    47   -51   866
own_approached_twos       -15    46    68   152    64    78   115    41    22     0     0     0
own_blocked_twos         -221  -192   -79    18    32   -33    66    14     6    53    46  -336
own_pinned_blockers       -53   -36   -41    16    55    56    29     1    32     0     0     0
own_pinned_running_mill     0    29    79   204     7   109     0     0     0     0     0     0
own_threat                251   264   341   849    99   518   187   191   331   142   143   948
own_second_threat         279   262   183   410   309   257   253   253   253   242   143   255
own_third_threat            0     0     2    16     9     0     0     0     0     0     0     0
own_unguarded_threat       82   146   236   379   -35   346    30    22   140    16    -7   780
own_running_mill          421   421   421   467   447   465   421   421   421   421   421   421
own_renewing_threat        -3     5    -6     0     0     0     0     0     0     7    -3     3
own_answered_threat        92    88   162     0     0     0     0     0     0     0     0     2
own_fork                   73    90   133   126   126   126   126   126   126    70    43    73
own_second_fork            49    33    72     0     0     0     0     0     0    27    -4    60
own_quiet_fork              2    35   155     0     0     0     0     0     0    12   -43  1341
own_sixes                 169   169   169   169   169   169   169   169   169   169   169   169
own_sevens                421   421   421   421   421   421   421   421   421   421   421   421
own_squares               843   843   843   843   843   843   843   843   843   843   843   843
own_square_threat         843   843   843   843   843   843   843   843   843   843   843   843
own_face_progress         169   169   169   169   169   169   169   169   169   169   169   169
own_ko_threat            2528  2528  2528  2528  2528  2528  2528  2528  2528  2528  2528  2528
foe_pieces               -832  -998 -1092 -1012  -843  -637  -983  -843  -726  -941  -843  -967
foe_hand_pieces           -96  -167  -229     0     0     0     0     0     0     0     0     0
foe_no_spare_piece          0     0     0  -449  -100  -205     3     1  -116   121   109   124
foe_one_spare_piece         0     5     0     9     0     0   327     0     0   420     0     0
foe_few_spare_pieces       14    84  -136  -112  -100  -205   105     1  -116   220   109   124
foe_crossing_pieces       -52  -103  -136  -105    28    -2   -35    -8    -2    -7   -11   129
foe_slides               -104  -112   -77   -31   -52   -59     0    -5    -9    18     8    51
foe_slides_lacking         16    -2    18   114    47    84    54    72    84    69    12    84
foe_stuck_pieces          -22    52    97   112    46   -78    39    10    -1    26    20    50
foe_mills                 -63   -75   -72  -161  -103   -89   -68   -85   -87   -45   -90   -23
foe_milled_pieces          63   109    79    87   -55   -15     8    -1    -7    42   -16   184
foe_openable_mill          21    27    32  -311   -43    -3   -79     0    -2   -41    -4    72
foe_openable_mills         45    12   -86  -157   -97    36   -16    -3     0   -79    -2   233
foe_open_ones              11    16   -14   -91   -64   -23   -62   -23   -22   -13   -29   415
foe_open_twos            -102  -211  -125   -30  -141   -62   -71   -69    57   -26   -63  -372
foe_approached_twos       -54   -10   -50  -124   -80     0   -59    -4     0   -76   -12     0
foe_blocked_twos          244   248   152    81   -87   -30   -11    -8   -43    14     0   561
foe_pinned_blockers        45    43     1    29   -16     0   -68     2     0   -86   -44     0
foe_pinned_running_mill     0   -14   -61  -170     0     0    -8     0     0   -17     0     0
foe_threat                -26   -54  -161  -255  -205  -137   -80  -167  -135  -141   -97  -157
foe_second_threat        -371  -400  -423  -434  -253  -262  -296  -253  -145  -501  -253  -552
foe_third_threat          -42   -94   -26   -41     0     0   -36     0     0     0     0     0
foe_unguarded_threat      170   102   -48  -719   -63    -1    49     2    -2    -8    45   -11
foe_running_mill         -421  -421  -438  -332  -421  -421  -453  -421  -421  -489  -421  -421
foe_renewing_threat        32    32    19     0     0   -27     0     0     0     0     0    24
foe_answered_threat       -54    84    20     0     0     0     0     0     0     0     0    21
foe_fork                  -93   -55   -74  -126  -126   -87  -126  -126   -58  -126  -126   -29
foe_second_fork           -41     2   -12     0     0     4     0     0     2     0     0   182
foe_quiet_fork              3   -79   -61     0     0    34     0     0    48     0     0    63
foe_sixes                -169  -169  -169  -169  -169  -169  -169  -169  -169  -169  -169  -169
foe_sevens               -421  -421  -421  -421  -421  -421  -421  -421  -421  -421  -421  -421
foe_squares              -843  -843  -843  -843  -843  -843  -843  -843  -843  -843  -843  -843
foe_square_threat        -843  -843  -843  -843  -843  -843  -843  -843  -843  -843  -843  -843
foe_face_progress        -169  -169  -169  -169  -169  -169  -169  -169  -169  -169  -169  -169
foe_ko_threat           -2528 -2528 -2528 -2528 -2528 -2528 -2528 -2528 -2528 -2528 -2528 -2528
"""

# Hundredths of a log-probability. cues.pxd explains the rows and columns.
ORDERING = """
                            place sl_sl sl_fl fl_sl fl_fl x_place x_sl_sl x_sl_fl x_fl_sl x_fl_fl
to_mill_0_to_0                -38   -47    17  -153  -157       0       0       0       0       0
to_mill_1_to_0                  0    -8   116   143   429       0       0       0       0       0
to_mill_2_to_0                334   300     0   203     0       0       0       0       0       0
to_mill_0_to_1                  7   -12    41     4   -15     -30      67      30      42      30
to_mill_1_to_1               -199   -68   130   -49  -175     -44      63       0     -16       0
to_mill_2_to_1                  0     0     0     0     0     365     137     150       0     150
to_mill_0_to_2                146    85  -153   166   348     141      66     100     144     100
to_mill_1_to_2                  0     0     0     0     0    -152     -53       0     -40       0
to_mill_0_to_3                  0     0     0     0     0       0     -50     -50       0     -50
to_own_threat                 234    29     0    70     0       0       0       0       0       0
to_own_fork_or_closer         189     0     0    36  -125       0       0       0       0       0
to_own_approach                25   159   196    -8     0     -46      66       0       0       0
to_own_pinned                   0     0     0     0     0      16     165       0       0       0
to_own_crossing_or_mobile     156    74    60   158    45     104      59       0      57       0
to_foe_threat                 358   216   247   334   748     134     187     300     286     300
to_foe_big_threat               0     0     0     0     0       0       0     500       0     500
to_foe_fork_or_closer          44     0     0     0   -67       0     165     200     303     200
to_foe_approach               -14    24   -93   137    -5     -18       9       0     103       0
to_foe_guarded_mill             0     0     0     0     0       0      44       0       0       0
to_foe_crossing_or_mobile      60    34    47    37     3      55      32       0      28       0
from_mill_1_to_0                0   -43    46    92   136       0       0       0       0       0
from_mill_2_to_0                0   -59   -18  -121     0       0       0       0       0       0
from_mill_3_to_0                0    82    69    80    80       0       0       0       0       0
from_mill_1_to_1                0   -71   -40   -14    78       0       0       0       0       0
from_mill_2_to_1                0   -11   -57   -52   126       0       0       0       0       0
from_mill_1_to_2                0  -118  -219  -143  -260       0       0       0       0       0
from_own_threat                 0  -105     0    64     0       0       0       0       0       0
from_own_fork_or_closer         0   -62     0     0     0       0       0       0       0       0
from_own_approach               0   -62     0    30     0       0       0       0       0       0
from_own_guarded_mill           0  -111  -124   -49  -181       0       0       0       0       0
from_own_crossing_or_mobile     0   -85   -69  -108   -40       0       0       0       0       0
from_foe_approach               0   -48    33  -113    48       0       0       0       0       0
from_foe_pinned                 0  -191   -15  -236   -14       0       0       0       0       0
from_foe_crossing_or_mobile     0     0     0   -12   -32       0       0       0       0       0
"""
